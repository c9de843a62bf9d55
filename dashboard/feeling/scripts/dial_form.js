// The behaviour of templates/dial_form.html. It holds no rules, only what has been tapped.

/** @typedef {Record<string, number | null>} Dials a mood's position by player; null is a pass */
/** @typedef {{markup: string, mode: string, turn: {deal: number}, draft: string}} FormData */
/** @typedef {(dials: Dials, reveal: boolean) => void} Send */

const DRAFT = "dial-form-draft";
const EARLY_AT_MOST_MS = 10000; // another tab may have undone the reveal meanwhile
const DOUBLE_TAP_MS = 350;
const SECOND_DIGIT_MS = 800;

/** What the mounted form shows, so that a redraw of the page leaves it alone. */
const shown = new WeakMap();

/**
 * @param {{data: FormData, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, parentElement, setTriggerValue }) {
  const root = one(parentElement, "div");
  const before = shown.get(root);
  if (before?.markup === data.markup && before.draft === data.draft) return;
  const memory = before?.draft === data.draft && before.mode === data.mode ? before.memory : {};
  shown.set(root, { ...data, memory });
  const hadFocus = root.contains(document.activeElement);
  root.innerHTML = data.markup;
  const form = one(root, "form");

  /** @type {Send} */
  const send = async (dials, reveal) => {
    if (form.classList.contains("revealing")) return;
    form.classList.toggle("revealing", reveal);
    if (reveal && (await revealAtOnce(form, { ...data.turn, dials }))) {
      setTriggerValue("revealed", true);
    } else {
      setTriggerValue("submit", { deal: data.turn.deal, dials, reveal });
    }
    form.classList.remove("revealing");
  };
  ignoreDoubleTaps(form);
  if (data.mode === "secret") passRound(form, memory, send);
  else hostEntry(form, memory, data, send);
  explainMoods(form);
  takeNumbers(form);
  if (hadFocus || document.activeElement === document.body) form.focus({ preventScroll: true });
}

/**
 * The host taps what the players show: player by player, or a mood and then its names.
 * @param {HTMLElement} form
 * @param {{player?: string, mood?: number | null}} memory
 * @param {FormData} data
 * @param {Send} send
 */
function hostEntry(form, memory, data, send) {
  const seats = all(form, "[data-player]:not(:disabled)");
  const players = seats.map((seat) => seat.dataset.player ?? "");
  const dials = loadDraft(data.draft, players);
  const byMood = data.mode === "by_mood";
  const ticksOnly = "ticksOnly" in form.dataset; // a class is watching this screen
  let unlit = ticksOnly && !byMood;
  const nextEmpty = () => players.find((player) => !(player in dials));
  if (!players.includes(memory.player ?? "")) memory.player = nextEmpty();

  function draw() {
    sessionStorage.setItem(DRAFT, JSON.stringify({ draft: data.draft, dials }));
    for (const seat of seats) {
      const player = seat.dataset.player ?? "";
      seat.setAttribute("aria-pressed", String(!byMood && player === memory.player));
      seat.classList.toggle("filled", player in dials);
      one(seat, ".choice").replaceChildren(...(ticksOnly && player in dials ? ["✓"] : describe(form, dials[player])));
    }
    press(form, unlit ? undefined : byMood ? memory.mood : dials[memory.player ?? ""]);
    const current = seats.find((seat) => seat.dataset.player === memory.player);
    if (!byMood) one(form, ".asking").textContent = current?.dataset.name ?? "✓";
    const protagonist = form.dataset.protagonist ?? "";
    const missing = players.includes(protagonist) && !(protagonist in dials);
    one(form, ".reveal").toggleAttribute("disabled", missing);
    all(form, ".keep")[0]?.toggleAttribute("disabled", Object.keys(dials).length === 0);
  }

  onMood(form, (mood) => {
    if (byMood) [memory.mood, unlit] = [mood, false];
    else if (memory.player !== undefined) {
      dials[memory.player] = mood;
      memory.player = nextEmpty();
    }
    draw();
    if (!byMood && memory.player === undefined) one(form, ".reveal").focus({ preventScroll: true });
  });
  for (const seat of seats) {
    seat.addEventListener("click", () => {
      const player = seat.dataset.player ?? "";
      if (!byMood) memory.player = player;
      else if (memory.mood === undefined || dials[player] === memory.mood) delete dials[player];
      else dials[player] = memory.mood;
      // A mood that stayed lit beside the protagonist's tick would give theirs away.
      if (byMood && player === form.dataset.protagonist) unlit = true;
      draw();
    });
  }
  all(form, ".keep")[0]?.addEventListener("click", () => send(dials, false));
  onReveal(form, () => seats.filter((seat) => !seat.classList.contains("filled")), () => send(dials, true));
  draw();
}

/**
 * The device goes round: a cover, one player's dial, and the cover again.
 * @param {HTMLElement} form
 * @param {{player?: string, mood?: number | null}} memory
 * @param {Send} send
 */
function passRound(form, memory, send) {
  const seats = all(form, "[data-player]:not(:disabled)");

  function draw() {
    const seat = seats.find((each) => each.dataset.player === memory.player);
    one(form, ".cover").hidden = seat !== undefined;
    one(form, ".chooser").hidden = seat === undefined;
    one(form, ".asking").textContent = seat?.dataset.name ?? "";
    one(form, ".lock").toggleAttribute("disabled", memory.mood === undefined);
    press(form, memory.mood);
  }

  /** @param {string} [player] */
  function handTo(player) {
    Object.assign(memory, { player, mood: undefined });
    one(form, ".definition").textContent = "";
    draw();
    form.focus({ preventScroll: true });
  }

  for (const seat of seats) seat.addEventListener("click", () => handTo(seat.dataset.player));
  onMood(form, (mood) => {
    if (memory.player === undefined) return;
    memory.mood = mood;
    draw();
  });
  one(form, ".lock").addEventListener("click", () => {
    if (memory.player === undefined || memory.mood === undefined) return;
    send({ [memory.player]: memory.mood }, false);
    handTo(undefined);
  });
  one(form, ".back").addEventListener("click", () => handTo(undefined));
  onReveal(form, () => seats.filter((seat) => seat.closest(".seats")), () => send({}, true));
  draw();
}

/**
 * Have the server commit the reveal, and show its drawing until the page brings its own.
 * @param {HTMLElement} form
 * @param {object} asked
 * @returns {Promise<boolean>} whether that worked; it resolves once the reveal is painted
 */
async function revealAtOnce(form, asked) {
  const request = { method: "POST", body: JSON.stringify(asked) };
  const markup = await fetch("/reveal", request)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  const stage = form.closest(".st-key-stage");
  if (!markup || !stage || stage.querySelector(".play-reasons")) return markup !== "";
  const early = Object.assign(document.createElement("div"), { className: "play-early" });
  early.innerHTML = markup;
  stage.append(early);
  const shownAt = performance.now();
  const remove = () => {
    if (!early.isConnected) return watcher.disconnect();
    // The page's own drawing takes over where this one is, and does not begin again.
    const elapsed = performance.now() - shownAt;
    for (const part of stage.querySelectorAll(".st-key-reveal .staged")) {
      for (const animation of part.getAnimations({ subtree: true })) animation.currentTime = elapsed;
    }
    early.remove();
    watcher.disconnect();
  };
  const watcher = new MutationObserver(() => {
    if (!form.isConnected || stage.querySelector(".st-key-reveal .play-reasons")) remove();
  });
  watcher.observe(stage, { childList: true, subtree: true });
  setTimeout(remove, EARLY_AT_MOST_MS);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return true;
}

/** Show the definition of the mood under the pointer or the focus. @param {HTMLElement} form */
function explainMoods(form) {
  for (const button of all(form, ".dial-mood")) {
    const explain = () => (one(form, ".definition").textContent = button.title);
    button.addEventListener("pointerenter", explain);
    button.addEventListener("focus", explain);
  }
}

/** Open entries survive a reload. @param {string} draft @param {string[]} players @returns {Dials} */
function loadDraft(draft, players) {
  const kept = JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}");
  const entries = kept.draft === draft ? Object.entries(kept.dials) : [];
  return Object.fromEntries(entries.filter(([player]) => players.includes(player)));
}

/** @param {HTMLElement} form @param {number | null | undefined} mood @returns {Node[]} */
function describe(form, mood) {
  if (mood === undefined) return [];
  const button = one(form, `[data-mood="${mood ?? "pass"}"]`);
  return all(button, "img, .dial-word, .word").map((part) => {
    const copy = /** @type {HTMLElement} */ (part.cloneNode(true));
    copy.className = mood === null ? "" : "part";
    return copy;
  });
}

/** @param {HTMLElement} button @returns {number | null} */
const moodOf = (button) => (button.dataset.mood === "pass" ? null : Number(button.dataset.mood));

/** @param {HTMLElement} form @param {(mood: number | null) => void} choose */
function onMood(form, choose) {
  for (const button of all(form, "[data-mood]")) {
    button.addEventListener("click", () => choose(moodOf(button)));
  }
}

/** @param {HTMLElement} form @param {number | null | undefined} mood */
function press(form, mood) {
  for (const button of all(form, "[data-mood]")) {
    button.setAttribute("aria-pressed", String(moodOf(button) === mood));
  }
}

/**
 * Reveal when the form is submitted, but ask first if dials are missing.
 * @param {HTMLElement} form @param {() => HTMLElement[]} missing @param {() => void} reveal
 */
function onReveal(form, missing, reveal) {
  const question = /** @type {HTMLDialogElement} */ (one(form, ".without"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const names = missing().map((seat) => seat.dataset.name);
    one(question, ".missing").textContent = names.join(", ");
    if (names.length) question.showModal();
    else reveal();
  });
  one(question, ".wait").addEventListener("click", () => question.close());
  one(question, ".anyway").addEventListener("click", () => (question.close(), reveal()));
}

/** A double tap would fill two players, or tick a name and untick it. @param {HTMLElement} form */
function ignoreDoubleTaps(form) {
  /** @type {{button?: Element | null, at: number}} */
  let last = { at: 0 };
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-mood], [data-player]");
    const counted = event.detail > 1 || /** @type {PointerEvent} */ (event).pointerType === "touch";
    const isSecond = button && button === last.button && event.timeStamp - last.at < DOUBLE_TAP_MS;
    if (counted && isSecond) event.stopPropagation();
    last = { button, at: event.timeStamp };
  };
  form.addEventListener("click", guard, true);
}

/** Typing a mood's number picks it. A 1 waits a moment if it may be a 12. @param {HTMLElement} form */
function takeNumbers(form) {
  const moods = all(form, ".dial-mood");
  let typed = 0;
  let timer = 0;
  const pick = () => {
    const mood = moods[typed - 1];
    typed = 0;
    mood?.click();
  };
  form.addEventListener("pointerdown", pick);
  form.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    clearTimeout(timer);
    const digit = /^\d$/.test(event.key) && !one(form, ".without").hasAttribute("open");
    if (!digit || 10 * typed + Number(event.key) > moods.length) pick();
    if (!digit) return;
    typed = 10 * typed + Number(event.key);
    if (10 * typed > moods.length) pick();
    else timer = setTimeout(pick, SECOND_DIGIT_MS);
  });
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement[]} */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement} */
function one(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}
