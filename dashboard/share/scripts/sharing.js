// Saving a result's picture as a PNG, and copying its text. The browser has the fonts for any name.

const SAID_FOR_MS = 2000;

/** Do what a button of a result says. @param {HTMLElement} button */
export async function share(button) {
  const picture = button.closest(".shared-result")?.querySelector("img");
  if (!picture) return;
  if (button.dataset.savesAs) return save(picture, button.dataset.savesAs);
  // The clipboard's own interface is not there for a dashboard that is opened over plain HTTP.
  const field = Object.assign(document.createElement("textarea"), { value: picture.alt, readOnly: true });
  button.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (!isCopied || button.textContent === button.dataset.done) return;
  const words = button.textContent;
  button.textContent = button.dataset.done ?? "";
  setTimeout(() => (button.textContent = words), SAID_FOR_MS);
}

/** @param {HTMLImageElement} picture @param {string} name */
async function save(picture, name) {
  await picture.decode();
  const size = { width: picture.naturalWidth, height: picture.naturalHeight };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, size.width, size.height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL("image/png"), download: name }).click();
}

/** Show a result in a tab. @param {{parentElement: HTMLElement, data: {markup: string}}} component */
export default function ({ parentElement, data }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector("div"));
  root.innerHTML = data.markup; // from a template that escapes names
  for (const button of root.querySelectorAll("button")) button.onclick = () => share(button);
}
