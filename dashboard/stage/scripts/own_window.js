// The stage in a window of its own, for a second screen.

import { openStage } from "./stage.js";

openStage(
  /** @type {HTMLElement} */ (document.querySelector(".stage")),
  {
    edition: document.body.dataset.edition ?? "",
    session: Number(new URLSearchParams(location.search).get("session")) || null,
    language: document.documentElement.lang,
    own: true,
    leave: (address) => window.open(address),
    onMilestone: () => {},
  },
  new AbortController().signal,
);
