// Runs before the page. It is the other side of probe.rs, and watches what the page does.

window.probe = {
  state: {},
  orders: [],
  game: () => new URLSearchParams(location.search).get("game") ?? "Starter",
  order: () => probe.orders.shift(),
  report: (name, json) => void (probe.state[name] = JSON.parse(json)),
  count: (name, more) => void (probe.state[name] = (probe.state[name] ?? 0) + more),
  speakers: [],
  loudest: 0,
  // For each key that went down, whether the browser was kept from acting on it.
  keys: {},
};

addEventListener("keydown", (event) => {
  setTimeout(() => (probe.keys[event.code] = event.defaultPrevented));
}, { capture: true });

window.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    probe.speakers.push(this);
  }
};
{
  const { copyToChannel } = AudioBuffer.prototype;
  AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
    probe.loudest = Math.max(probe.loudest, ...samples);
    copyToChannel.call(this, samples, ...rest);
  };
}

// Headless tabs are never hidden.
probe.hide = (hidden) => {
  const values = { hidden, visibilityState: hidden ? "hidden" : "visible" };
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(document, name, { value, configurable: true });
  }
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
};

// Time stands still, and once the game shows, frames come only when a test asks for them. So
// the machine's speed changes no result.
probe.holdClock = () => {
  const request = requestAnimationFrame;
  const waiting = new Map();
  let [now, latest] = [0, 0];
  const frame = (milliseconds) => new Promise((done) => request(() => {
    now += milliseconds;
    const due = [...waiting.values()];
    waiting.clear();
    done();
    due.forEach((callback) => callback(now));
  }));
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++latest, callback), latest);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  probe.frame = frame;
  (async () => {
    while (!document.querySelector("#cover")?.hidden) await frame(0);
  })();
};
