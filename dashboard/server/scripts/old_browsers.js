// Runs before Streamlit's scripts. It keeps to ES5, so that any browser gets this far.
(function () {
  var BLANK_FOR_MS = 4000;

  // Streamlit calls this as it loads. Safari has it from 18.4, Chrome from 122, Firefox from 131.
  if (typeof [].keys === "function") {
    var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
    if (!iterators.toArray) {
      Object.defineProperty(iterators, "toArray", {
        configurable: true,
        writable: true,
        value: function () {
          return Array.from(this);
        },
      });
    }
  }

  // Whatever else a browser lacks, the sign of it is a page that has loaded and stays empty.
  window.addEventListener("load", function () {
    var notice = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
    var timer = setInterval(function () {
      var drawn = document.querySelector("#root > *") !== null;
      notice.hidden = drawn;
      if (drawn) clearInterval(timer);
    }, BLANK_FOR_MS);
  });
})();
