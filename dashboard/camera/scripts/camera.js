// Sends the camera's frames, or photos, to be read, and passes the cards on to the stage as an
// order. It draws no feeling, since the class is watching.

/** @typedef {{card: number, mood: number | null, doubt: string | null, at: number[] | null}} Card */
/** @typedef {import("../../stage/scripts/stage.js").Send} Send */
/** @typedef {(text: string) => void} Tell */

const FRAME_MS = 200; // any faster, and a card that is being turned would look steady
const SILENT_AFTER_MS = 6000;
const CHOSEN_CAMERA = "camera";
/** @type {Record<string, string>} */
const FAULTS = {
  NotFoundError: "none",
  OverconstrainedError: "none",
  NotAllowedError: "refused",
  SecurityError: "refused",
  TimeoutError: "silent",
};

/** The server's reason, in the host's language. */
class Refused extends Error {}

/** @param {HTMLElement} element @param {Send} send @param {Tell} tell */
export function attach(element, send, tell) {
  const reader = new Reader(element, send, tell);
  const photos = element.querySelector("input");
  if (photos) photos.onchange = () => reader.readPhotos(photos);
  else reader.film();
}

class Reader {
  /** @param {HTMLElement} element @param {Send} send @param {Tell} tell */
  constructor(element, send, tell) {
    this.element = element;
    this.send = send;
    this.tell = tell;
    this.passedOn = "[]";
    /** @type {MediaStream | undefined} */
    this.stream = undefined;
  }

  /** Film until the preview leaves the page. @param {string} [chosen] a camera's id */
  async film(chosen) {
    if (!navigator.mediaDevices) return this.giveUp("insecure");
    stop(this.stream);
    this.stream = undefined;
    const stream = await (chosen ? openCamera(chosen) : openAnyCamera()).catch((error) => void this.giveUp(FAULTS[error.name] ?? "busy"));
    if (!stream) return;
    if (chosen) localStorage.setItem(CHOSEN_CAMERA, chosen);
    this.stream = stream;
    // Not left to the loop, which may be waiting for a frame that never comes.
    const watchdog = setInterval(() => this.element.isConnected || stop(stream), FRAME_MS);
    try {
      await this.watch(stream);
    } catch (error) {
      if (stream !== this.stream) return;
      if (!(error instanceof DOMException)) this.tell(this.explain(error));
      this.giveUp(error instanceof DOMException ? (FAULTS[error.name] ?? "lost") : null);
    } finally {
      clearInterval(watchdog);
      stop(stream);
    }
  }

  /** @param {MediaStream} stream */
  async watch(stream) {
    const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
    const [frame, tally] = [document.createElement("canvas"), newTally()];
    const preview = /** @type {HTMLCanvasElement} */ (this.element.querySelector("canvas"));
    await this.listCameras(stream);
    await unlessSilent(video.play());
    while (stream === this.stream && this.element.isConnected) {
      if (document.hidden) return this.giveUp(null);
      if (!stream.active) return this.giveUp("lost");
      const pause = new Promise((over) => setTimeout(over, FRAME_MS));
      paint(frame, video, video.videoWidth);
      paint(preview, video, preview.width); // far too few pixels to show a card's side, or a face
      const jpeg = await new Promise((made) => frame.toBlob(made, "image/jpeg", 0.9));
      const cards = jpeg ? await this.read(jpeg, tally, false) : [];
      this.tag(cards);
      if (this.element.isConnected) await this.passOn(cards);
      await pause;
    }
  }

  /** @param {HTMLInputElement} field */
  async readPhotos(field) {
    const [photos, tally, troubles] = [[...(field.files ?? [])], newTally(), /** @type {string[]} */ ([])];
    field.value = "";
    this.tell(this.element.dataset.reading ?? "");
    /** @type {Card[]} */
    let cards = [];
    for (const photo of photos) {
      cards = await this.read(photo, tally, true).catch((error) => (troubles.push(`${photo.name}: ${this.explain(error)}`), cards));
    }
    this.tell(troubles.join("\n") || (cards.length ? "" : (this.element.dataset.noCards ?? "")));
    this.passedOn = "[]";
    await this.passOn(cards);
  }

  /** @param {Blob} picture @param {string} tally @param {boolean} photo @returns {Promise<Card[]>} */
  async read(picture, tally, photo) {
    const language = this.element.closest("[lang]")?.getAttribute("lang") ?? "";
    const query = new URLSearchParams({ tally, dial: this.element.dataset.sides ?? "", language, photo: `${photo}` });
    const answer = await fetch(`/read-dials?${query}`, { method: "POST", body: picture });
    if (!answer.ok) throw new Refused(await answer.text());
    return answer.json();
  }

  /** @param {Card[]} read */
  async passOn(read) {
    const cards = read.map(({ card, mood, doubt }) => [card, mood, doubt]);
    if (JSON.stringify(cards) === this.passedOn) return;
    const news = await this.send({ ...JSON.parse(this.element.dataset.read ?? ""), cards }, false);
    if (news === null) this.passedOn = JSON.stringify(cards);
  }

  /** @param {string | null} fault */
  giveUp(fault) {
    if (this.element.isConnected) this.send({ ...JSON.parse(this.element.dataset.fault ?? ""), fault }, false);
  }

  /** @param {unknown} error */
  explain(error) {
    return error instanceof Refused ? error.message : (this.element.dataset.noAnswer ?? "");
  }

  /** Mark where the cards are in the preview, to aim by. @param {Card[]} cards */
  tag(cards) {
    const tags = cards.flatMap(({ at, doubt }) => {
      if (!at) return [];
      const tag = Object.assign(document.createElement("i"), { className: doubt ? "doubt" : "in" });
      tag.style.cssText = `left:${100 * at[0]}%;top:${100 * at[1]}%`;
      return tag;
    });
    this.element.querySelector(".tags")?.replaceChildren(...tags);
  }

  /** @param {MediaStream} stream */
  async listCameras(stream) {
    const [select, all] = [/** @type {HTMLSelectElement} */ (this.element.querySelector("select")), await cameras()];
    select.replaceChildren(...all.map(({ label, deviceId }) => new Option(label, deviceId)));
    select.value = stream.getVideoTracks()[0].getSettings().deviceId ?? "";
    select.hidden = all.length < 2;
    select.onchange = () => this.film(select.value);
  }
}

/** Pictures of one tally add up. */
const newTally = () => Math.random().toString(36);

/** @param {Promise<void>} firstFrame */
function unlessSilent(firstFrame) {
  const silence = new Promise((_, reject) => setTimeout(reject, SILENT_AFTER_MS, new DOMException("", "TimeoutError")));
  return Promise.race([firstFrame, silence]);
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
