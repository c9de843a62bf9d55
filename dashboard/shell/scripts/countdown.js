// The score tab's clock. It ticks as those of the stage and the devices do.

let timer = 0;

/** @param {{data: {left: number, running: boolean, zero: string}, parentElement: HTMLElement}} component */
export default function mount({ data, parentElement }) {
  const clock = /** @type {HTMLElement} */ (parentElement.querySelector("time"));
  clock.className = "clock-badge";
  clock.setAttribute("role", "timer");
  clock.toggleAttribute("data-running", data.running);
  Object.assign(clock.dataset, { left: data.left, zero: data.zero });
  const loading = import(`${location.origin}/room/scripts/room/device/clock.js`);
  const tick = () => loading.then((module) => module.tick(parentElement));
  clearInterval(timer);
  timer = window.setInterval(tick, 250);
  tick();
  return () => clearInterval(timer);
}
