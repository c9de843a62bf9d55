// A slide in the Library, with its text fitted as on the stage.

import { fit } from "../../stage/scripts/showing.js";

const view = /** @type {HTMLElement} */ (document.querySelector(".stage-view"));
new ResizeObserver(() => fit(view, true)).observe(view);
