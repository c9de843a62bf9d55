// The behaviour of templates/camera.html. The server reads each picture; this sends them, shows
// who has been read, and hands the dials in. It draws no mood, since the screen is often mirrored.

/** @typedef {{player: number, name: string, cards: number[], label: string, locked: boolean}} Seat */
/** @typedef {{markup: string, dial: number, language: string, seats: Seat[]}} Data */
/** @typedef {{card: number, mood: number | null, doubt: string | null, at: number[] | null}} Card */
/** @typedef {(submission: {dials: Record<number, number>, then: string, fault?: string}) => void} HandIn */

const FRAME_MS = 200; // any faster, and a card that is being turned would look steady
const CHOSEN_CAMERA = "camera";
/** @type {Record<string, string>} */
const FAULTS = {
  NotFoundError: "none",
  OverconstrainedError: "none",
  NotAllowedError: "refused",
  SecurityError: "refused",
};

/** @type {WeakMap<HTMLElement, Panel>} so that a redraw of the page leaves the camera running */
const panels = new WeakMap();

/**
 * @param {{data: Data, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, parentElement, setTriggerValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector("div"));
  let panel = panels.get(root);
  if (panel?.data.markup !== data.markup) {
    root.innerHTML = data.markup;
    const drawn = /** @type {HTMLElement} */ (root.firstElementChild);
    panel = new Panel(drawn, data, (submission) => setTriggerValue("submit", submission));
    panels.set(root, panel);
  }
  panel.show(data);
}

class Panel {
  /** @param {HTMLElement} root @param {Data} data @param {HandIn} handIn */
  constructor(root, data, handIn) {
    this.root = root;
    this.data = data;
    this.handIn = handIn;
    /** @type {Card[]} */
    this.cards = [];
    this.tally = ""; // names this tally for the server; empty when there is none
    /** @type {MediaStream | undefined} */
    this.stream = undefined;

    const files = /** @type {HTMLInputElement} */ (this.part("input"));
    const cameras = /** @type {HTMLSelectElement} */ (this.part("select"));
    this.part(".read").onclick = () => this.film(this.begin("filming"));
    this.part(".stop").onclick = () => this.finish("stay");
    this.part(".rest").onclick = () => this.finish("form");
    this.part(".photos").onclick = () => files.click();
    files.onchange = () => {
      if (files.files?.length) this.readPhotos(this.begin("photos"), [...files.files]);
      files.value = "";
    };
    cameras.onchange = () => this.film(this.tally, cameras.value);
    if (document.activeElement === document.body) this.part(".read").focus({ preventScroll: true });
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /** @param {string} key */
  words(key) {
    return this.part(`[data-words="${key}"]`).textContent ?? "";
  }

  /** @param {string} text */
  warn(text) {
    this.part(".warning").append(`${text}\n`);
  }

  /** Take over what the page says. Between tallies, it alone knows who is in. @param {Data} data */
  show(data) {
    this.data = data;
    if (!this.tally) this.cards = this.cards.filter((card) => card.doubt);
    this.draw();
  }

  /** Start a tally, and return its name. @param {"filming" | "photos"} state */
  begin(state) {
    this.part(".warning").textContent = "";
    this.root.dataset.state = state;
    this.tally = Math.random().toString(36);
    this.cards = [];
    this.draw();
    return this.tally;
  }

  /**
   * Switch the camera off, and hand in what has been read. If that is everyone, it reveals.
   * @param {"stay" | "form"} otherwise @param {string} [fault]
   */
  finish(otherwise, fault) {
    const waiting = this.data.seats.filter((seat) => !seat.locked);
    const moods = waiting.map((seat) => [seat.player, readSeat(seat, this.cards).mood]);
    const read = this.tally ? moods.filter(([, mood]) => mood !== null) : [];
    const then = this.tally && read.length === waiting.length ? "reveal" : otherwise;
    this.tally = "";
    this.root.dataset.state = "idle";
    stop(this.stream);
    if (read.length || then !== "stay") this.handIn({ dials: Object.fromEntries(read), then, fault });
  }

  /** @param {string} tally @param {string} [chosen] a camera's id */
  async film(tally, chosen) {
    if (!navigator.mediaDevices) return this.finish("form", "insecure");
    stop(this.stream);
    this.stream = undefined;
    this.part(".warning").textContent = "";
    const stream = await (chosen ? openCamera(chosen) : openAnyCamera()).catch((error) => {
      const fault = FAULTS[error.name] ?? "busy";
      if (chosen) this.warn(this.words(fault)); // the host can pick another
      else if (tally === this.tally) this.finish("form", fault);
    });
    if (!stream) return;
    if (chosen) localStorage.setItem(CHOSEN_CAMERA, chosen);
    try {
      if (tally === this.tally) await this.watch(stream, tally);
    } catch (error) {
      if (tally !== this.tally || stream !== this.stream) return;
      if (error instanceof DOMException) return this.finish("form", "lost");
      this.warn(this.explain(error));
      this.finish("stay");
    } finally {
      stop(stream);
    }
  }

  /** Send frames until the tally ends. @param {MediaStream} stream @param {string} tally */
  async watch(stream, tally) {
    this.stream = stream;
    const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
    const frame = document.createElement("canvas");
    const preview = /** @type {HTMLCanvasElement} */ (this.part("canvas"));
    await listCameras(/** @type {HTMLSelectElement} */ (this.part("select")), stream);
    await video.play();
    while (tally === this.tally && stream === this.stream && this.root.isConnected) {
      if (document.hidden || this.everyoneIsIn()) return this.finish("stay");
      if (!stream.active) return this.finish("form", "lost");
      const pause = new Promise((over) => setTimeout(over, FRAME_MS));
      paint(frame, video, video.videoWidth);
      paint(preview, video, preview.width); // far too few pixels to show a card's side, or a face
      const jpeg = await new Promise((made) => frame.toBlob(made, "image/jpeg", 0.9));
      if (jpeg) await this.read(jpeg, tally, false);
      await pause;
    }
  }

  /** @param {string} tally @param {File[]} photos */
  async readPhotos(tally, photos) {
    for (const photo of photos) {
      await this.read(photo, tally, true).catch((error) => this.warn(`${photo.name}: ${this.explain(error)}`));
    }
    if (tally !== this.tally) return;
    if (!this.cards.length && !this.part(".warning").textContent) this.warn(this.words("no_cards"));
    this.finish("stay");
  }

  /** @param {Blob} picture @param {string} tally @param {boolean} photo */
  async read(picture, tally, photo) {
    const { dial, language } = this.data;
    const query = new URLSearchParams({ tally, dial: `${dial}`, language, photo: `${photo}` });
    const answer = await fetch(`/read-dials?${query}`, { method: "POST", body: picture });
    if (!answer.ok) throw new Refused(await answer.text());
    const cards = await answer.json();
    if (tally === this.tally) this.cards = cards;
    this.draw();
  }

  /** @param {unknown} error */
  explain(error) {
    return error instanceof Refused ? error.message : this.words("no_answer");
  }

  everyoneIsIn() {
    return this.data.seats.every((seat) => seat.locked || readSeat(seat, this.cards).mood !== null);
  }

  /** Draw who is in, and who is to hold their card differently. */
  draw() {
    const [list, tags] = [this.part("ul"), this.part(".tags")];
    list.replaceChildren();
    tags.replaceChildren();
    for (const seat of this.data.seats) {
      const { mood, doubt, at } = readSeat(seat, this.cards);
      const state = seat.locked || mood !== null ? "in" : doubt ? "doubt" : "missing";
      const note = state === "in" ? "✓" : doubt ? this.words(doubt) : seat.label;
      list.append(element("li", state, element("b", "", seat.name), element("span", "", note)));
      if (!at) continue;
      const tag = element("span", state, state === "in" ? "✓" : seat.name);
      tag.style.cssText = `left:${100 * at[0]}%;top:${100 * at[1]}%`;
      tags.append(tag);
    }
    const count = list.querySelectorAll(".in").length;
    this.part("output").textContent = `${count} / ${this.data.seats.length}`;
  }
}

/** The server's reason, in the host's language. */
class Refused extends Error {}

/**
 * Find what a seat's cards say. It may have several, as a team has, and they must agree.
 * @param {Seat} seat
 * @param {Card[]} cards
 */
function readSeat(seat, cards) {
  const own = cards.filter(({ card }) => seat.cards.includes(card));
  const moods = new Set(own.flatMap(({ mood }) => mood ?? []));
  const at = own.find((card) => card.at)?.at;
  if (moods.size === 1) return { mood: [...moods][0], doubt: null, at };
  return { mood: null, doubt: moods.size ? "twice" : (own[0]?.doubt ?? null), at };
}

/** @param {string | null} id */
function openCamera(id) {
  const size = { width: { ideal: 1920 }, height: { ideal: 1080 } };
  return navigator.mediaDevices.getUserMedia({
    video: id ? { ...size, deviceId: { exact: id } } : size,
  });
}

/** Open the camera that was chosen last or, if it is gone or busy, any that works. */
async function openAnyCamera() {
  try {
    return await openCamera(localStorage.getItem(CHOSEN_CAMERA));
  } catch (error) {
    if (FAULTS[/** @type {Error} */ (error).name] === "refused") throw error;
    let fault = error;
    for (const { deviceId } of await cameras()) {
      const stream = await openCamera(deviceId).catch((next) => void (fault = next));
      if (stream) return stream;
    }
    throw fault;
  }
}

async function cameras() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter((device) => device.kind === "videoinput");
}

/** @param {HTMLSelectElement} select @param {MediaStream} stream */
async function listCameras(select, stream) {
  const all = await cameras();
  select.replaceChildren(...all.map(({ label, deviceId }) => new Option(label, deviceId)));
  select.value = stream.getVideoTracks()[0].getSettings().deviceId ?? "";
  select.hidden = all.length < 2;
}

/** @param {MediaStream | undefined} stream */
function stop(stream) {
  stream?.getTracks().forEach((track) => track.stop());
}

/** @param {HTMLCanvasElement} canvas @param {HTMLVideoElement} video @param {number} width */
function paint(canvas, video, width) {
  const height = Math.round((width * video.videoHeight) / video.videoWidth);
  Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(video, 0, 0, width, height);
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} content */
function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}
