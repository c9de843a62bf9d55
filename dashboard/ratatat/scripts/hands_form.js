// @ts-check
// Typing help for hands_form.py. Whether a hand is valid is for the rules to say.

/**
 * @typedef {{attempt: number, message: string, player: number | null}} Refusal
 * @typedef {{key: string, markup: string, refusal: Refusal | null}} Data
 * @typedef {{hands: Record<string, string>, knocker: number | null}} Typed
 * @typedef {(name: string, value: unknown) => void} Trigger
 */

/** @type {WeakMap<HTMLElement, HandsForm>} */
const mounted = new WeakMap();

/** The hand of a round that was missed has a placeholder, and may stay empty. @param {HTMLInputElement} field */
const isLacking = ({ value, placeholder }) => !value.trim() && !placeholder;

class HandsForm {
  /** @param {HTMLElement} parent @param {Data} data */
  constructor(parent, data) {
    this.key = data.key;
    this.markup = data.markup;
    this.shownAttempt = 0;
    /** @type {Trigger} */
    this.trigger = () => {};
    parent.innerHTML = data.markup; // from a template that escapes names
    this.form = /** @type {HTMLFormElement} */ (parent.querySelector("form"));
    this.fields = [...this.form.querySelectorAll("input")].filter(({ type }) => type === "text");
    this.knocker = /** @type {RadioNodeList} */ (this.form.elements.namedItem("knocker"));
    this.field = this.fields[0];
    for (const field of this.fields) {
      field.onfocus = () => this.aimAt(field);
      field.onmousedown = (event) => {
        if (field === document.activeElement && field.selectionStart === 0 && field.selectionEnd) return;
        event.preventDefault(); // what is typed next replaces the hand; a second click places the caret
        this.focus(field);
      };
      field.oninput = () => this.tidy(field);
      field.onkeydown = (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        this.goOn();
      };
    }
    for (const key of this.form.querySelectorAll("button")) {
      if (key.type !== "button") continue;
      key.onmousedown = (event) => event.preventDefault(); // the field keeps its focus
      key.onclick = () => this.press(key.value);
    }
    for (const chip of this.form.querySelectorAll("fieldset label")) {
      chip.addEventListener("pointerup", () => setTimeout(() => this.field.focus()));
    }
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.trigger("saved", { ...this.typed(), attempt: Date.now() });
    };
  }

  /** @returns {Typed} */
  typed() {
    return {
      hands: Object.fromEntries(this.fields.map(({ name, value }) => [name, value])),
      knocker: this.knocker.value ? Number(this.knocker.value) : null,
    };
  }

  /** @param {Typed} typed */
  fill({ hands, knocker }) {
    this.knocker.value = String(knocker ?? "");
    for (const field of this.fields) {
      field.value = hands[field.name] ?? field.value;
      this.tidy(field);
    }
    if (!this.goToEmpty()) this.focus(this.fields[0]);
  }

  /** No sum has three digits, so a third digit means cards. @param {HTMLInputElement} field */
  tidy(field) {
    const digits = field.value.replace(/ /g, "");
    const atEnd = field.selectionStart === field.value.length;
    if (atEnd && /^(\d{3,4}|\d \d \d\d)$/.test(field.value)) field.value = [...digits].join(" ");
    const cards = /^\d([ +,]+\d){3}$/.test(field.value.trim()) && field.value.match(/\d/g);
    const sum = /** @type {HTMLElement} */ (field.nextElementSibling);
    sum.textContent = cards ? `= ${cards.reduce((total, card) => total + Number(card), 0)}` : "";
    field.removeAttribute("aria-invalid");
  }

  /** @param {string} key */
  press(key) {
    const { field } = this;
    if (key === "next") return this.goOn();
    const allSelected = field.selectionStart === 0 && field.selectionEnd === field.value.length;
    const text = allSelected ? "" : field.value;
    const cards = text.includes(" ") && !text.endsWith(" ");
    field.value = key === "erase" ? text.slice(0, -1).trimEnd() : text + (cards ? " " : "") + key;
    field.setSelectionRange(field.value.length, field.value.length);
    this.tidy(field);
  }

  /** Go to the next hand, and after the last save the round. */
  goOn() {
    const next = this.fields[this.fields.indexOf(this.field) + 1];
    if (next && !isLacking(this.field)) this.focus(next);
    else if (!this.goToEmpty()) this.form.requestSubmit();
  }

  goToEmpty() {
    const at = this.fields.indexOf(this.field);
    const onward = [...this.fields.slice(at), ...this.fields.slice(0, at)];
    const empty = onward.find(isLacking);
    if (empty) this.focus(empty);
    return Boolean(empty);
  }

  /** @param {HTMLInputElement} field */
  focus(field) {
    field.focus({ preventScroll: true });
    field.select();
    this.aimAt(field);
  }

  /** @param {HTMLInputElement} field */
  aimAt(field) {
    this.field = field;
    for (const each of this.fields) each.classList.toggle("aimed", each === field);
  }

  /** @param {Refusal | null} refusal */
  show(refusal) {
    const alert = /** @type {HTMLElement} */ (this.form.querySelector("[role=alert]"));
    alert.textContent = refusal?.message ?? "";
    if (!refusal || refusal.attempt === this.shownAttempt) return;
    this.shownAttempt = refusal.attempt;
    const field = this.fields.find(({ name }) => name === String(refusal.player));
    if (field) this.focus(field);
    field?.setAttribute("aria-invalid", "true");
    alert.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Streamlit calls this at every redraw.
 * @param {{parentElement: HTMLElement, data: Data, setTriggerValue: Trigger}} component
 */
export default function ({ parentElement, data, setTriggerValue }) {
  let form = mounted.get(parentElement);
  if (form?.key !== data.key || form.markup !== data.markup) {
    const kept = form?.key === data.key ? form.typed() : null;
    form = new HandsForm(parentElement, data);
    form.fill(kept ?? form.typed());
    mounted.set(parentElement, form);
    if ("correcting" in form.form.dataset) form.form.scrollIntoView({ block: "nearest" });
  }
  form.trigger = setTriggerValue;
  form.show(data.refusal);
}
