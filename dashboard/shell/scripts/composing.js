// Enter confirms a Korean syllable that is being composed. Streamlit's lists would choose with it too.

if (!document.documentElement.hasAttribute("data-composing")) {
  document.documentElement.setAttribute("data-composing", "");
  window.addEventListener("keydown", (event) => event.isComposing && event.stopPropagation(), true);
}
