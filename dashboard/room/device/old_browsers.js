// In ES5, for any browser. One that has this method can read the other scripts too.
if (!Element.prototype.replaceChildren) {
  var notice = document.createElement("h1");
  notice.textContent = document.body.getAttribute("data-too-old");
  document.body.className = "";
  document.body.textContent = "";
  document.body.appendChild(notice);
}
