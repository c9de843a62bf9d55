// Puts the messages of `streamlit.toml` in the place of Streamlit's own English, whenever it draws any.

{
  /** @typedef {Record<string, RegExp>} Phrases  what Streamlit says, by the name of our message */

  /** @type {[string, Phrases][]} Each only in its own place, as a teacher may have typed the same. */
  const TEXTS = [
    ['[data-testid="stSkipToContent"]', { skip: /^Skip to main content$/ }],
    ['[data-testid="stTopNavSection"]', { more_tabs: /^(\d+) more$/ }],
    ['[data-testid="stFileUploaderDropzone"]', { upload: /^Upload$/, drop: /^Drag and drop a file here$/ }],
    [
      '[data-testid="stTooltipErrorContent"], [data-testid="stFileChip"] [role="alert"], [data-testid="stDateInput"] [role="alert"]',
      {
        error: /^Error/,
        too_large: /File must be (\S+) or smaller\.$/,
        one_file: /Only one file is allowed\.$/,
        bad_date: /(Date|Start date|End date|This field) .*$/,
      },
    ],
    ['[data-testid="stDateInputCalendar"]', { calendar: /^Choose date( range)?/ }],
    ['[role="listbox"][data-empty="true"]', { no_results: /^No results$/, full: /^You can only select up to (\d+) .*$/ }],
    ['[data-testid="stMultiSelectDropdown"]', { add: /^Add: (.*)$/ }],
    [
      '[role="dialog"]',
      {
        stopped: /^Connection error$/,
        start_again: /^(Is Streamlit still running\?|Streamlit server is not responding\.).*$/,
        command: /^streamlit run yourscript\.py$/,
        no_page: /^Page not found$/,
        first_page: /^.* does not seem to exist\. Running the app's main page\.$/,
      },
    ],
  ];

  /** @type {Phrases} What only a screen reader is told. */
  const LABELS = {
    tabs: /^(App pages|Sidebar|Expand sidebar)$/,
    home: /^Navigate to home page$/,
    open: /^Open$/,
    close: /^(Close|Dismiss|Collapse sidebar)$/,
    clear: /^Clear (all|value|dates?)$/,
    chosen: /^Selected values$/,
    remove: /^(?:Remove|Cancel upload of) (.*)$/,
    plus: /^Increment$/,
    minus: /^Decrement$/,
    upload: /^(file upload|Add files)$/,
    calendar: /^Choose date( range)?/,
    previous_month: /^Previous month$/,
    next_month: /^Next month$/,
    year: /^year, /,
    month: /^month, /,
    day: /^day, /,
    since: /^(.*) start date$/,
    until: /^(.*) end date$/,
  };

  /** @type {WeakMap<Node, {theirs: string, ours: string}>} Kept for a change of language. */
  const replaced = new WeakMap();

  /** @type {(node: Node, phrases: Phrases, words: DOMStringMap) => void} */
  const reword = (node, phrases, words) => {
    const now = node.nodeValue ?? "";
    const before = replaced.get(node);
    const theirs = before?.ours === now ? before.theirs : now;
    const ours = Object.entries(phrases).reduce((text, [name, phrase]) => text.replace(phrase, words[name] ?? "$&"), theirs);
    if (ours === now) return;
    replaced.set(node, { theirs, ours });
    node.nodeValue = ours;
  };

  const given = () => document.getElementById("our-words");

  const rewordAll = () => {
    const words = given()?.dataset;
    if (!words) return;
    for (const [selector, phrases] of TEXTS) {
      for (const place of document.querySelectorAll(selector)) {
        const texts = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) reword(texts.currentNode, phrases, words);
      }
    }
    for (const control of document.querySelectorAll("[aria-label]:not(.stHtml *, .stBidiComponent *)")) {
      reword(/** @type {Attr} */ (control.getAttributeNode("aria-label")), LABELS, words);
    }
    watcher.takeRecords(); // our own changes
  };

  const watcher = new MutationObserver(rewordAll);
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label"] });

  // Calendars speak the browser's language. Its region, which begins the week, is kept if it fits.
  const chosen = document.currentScript?.dataset.chosen;
  const browsers = navigator.language;
  Object.defineProperty(navigator, "language", {
    get() {
      const ours = (given()?.lang ?? chosen)?.replace("_", "-");
      return !ours || browsers.startsWith(ours) ? browsers : ours;
    },
  });
}
