"""Whether the stage, as a browser has laid it out, can be read from the back row."""

_FAULTS = """
(least) => {
  const stage = document.querySelector(".stage"), faults = [], words = [];
  const frame = stage.querySelector(".stage-frame");
  const walker = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
  const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
    && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, style = getComputedStyle(parent);
    if (parent.closest(".unseen, .stage-drawer, [inert], option") || style.clipPath !== "none"
      || !parent.checkVisibility({visibilityProperty: true})) continue;
    const size = parseFloat(style.fontSize);
    for (const {0: word, index} of node.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const lines = [...range.getClientRects()], {left, right, top, bottom} = lines[0];
      const middle = (top + bottom) / 2;  // a line's box is taller than its letters
      const box = {left, right, top: middle - 0.35 * size, bottom: middle + 0.35 * size};
      if (size < least * stage.clientHeight) faults.push(`small: ${word}`);
      if (lines.some((line) => Math.abs(line.top - top) > size / 2)) faults.push(`broken: ${word}`);
      const frames = [stage, parent.closest(".stage-screen"), parent.closest(".fit"),
        parent.closest(".dial-listed .dial-mood, .stage-bar button, .mood-chart li, .tile")];
      if (!frames.every((each) => !each || inside(box, each.getBoundingClientRect())))
        faults.push(`cut: ${word}`);
      const under = words.find((other) => other.left < right - 1 && left < other.right - 1
        && other.top < box.bottom && box.top < other.bottom);
      if (under) faults.push(`overlap: ${word} and ${under.word}`);
      words.push({...box, word});
    }
  }
  const page = document.scrollingElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("it scrolls");
  for (const card of stage.querySelectorAll(".situation > img"))
    if (card.height < 0.08 * stage.clientHeight) faults.push("the card is out of view");
  const controls = frame.querySelectorAll(":is(.stage-head, .stage-bar) :is(button, a)");
  if (controls.length > 3) faults.push("more than three controls");
  return [...new Set(faults)];
}
"""
_PAINTED = "() => new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)))"


def layout_faults(page, width, height):
    """List what is too small, cut off, broken or overlapping in a window of this size."""
    if page.viewport_size != (size := {"width": width, "height": height}):
        page.set_viewport_size(size)
        page.evaluate(_PAINTED)
    return page.evaluate(_FAULTS, 0.03 if width > height else 0.01)
