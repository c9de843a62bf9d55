// Plays a cue from sine waves, so there is no sound file to load.

const FEELING_AT = 2.2; // seconds, as in reveal.css
const SCALE = [523, 587, 659, 784, 880, 1047]; // pentatonic, so any of them go together

/** @typedef {[at: number, hertz: number, seconds: number]} Note */

/** @param {string} cue "reveal" or "ending" @param {number} guesses */
export function playSound(cue, guesses) {
  if (window.AudioContext) play(cue === "reveal" ? reveal(guesses) : chord(0, [0, 2, 3, 5, 3, 5], 0.16));
}

/** @param {number} guesses @returns {Note[]} */
function reveal(guesses) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return chord(0, [0, 2, 3], 0.07);
  /** @type {Note[]} */
  const landings = SCALE.slice(0, guesses).map((hertz, n) => [0.2 + 0.15 * n, hertz / 2, 0.15]);
  return [...landings, ...chord(FEELING_AT, [0, 2, 3], 0.07)];
}

/** @param {number} at @param {number[]} degrees @param {number} apart @returns {Note[]} */
function chord(at, degrees, apart) {
  return degrees.map((degree, n) => [at + n * apart, SCALE[degree], 0.9]);
}

/** @param {Note[]} notes */
function play(notes) {
  const audio = new AudioContext();
  for (const [at, hertz, seconds] of notes) {
    const start = audio.currentTime + at;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.08, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
  // Also if the browser holds it back until a click: it must not sound at some later moment.
  setTimeout(() => audio.close(), 1000 * Math.max(...notes.map(([at, , seconds]) => at + seconds)));
}
