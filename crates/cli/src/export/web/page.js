const [canvas, cover, bar, message, detail, button] =
  ["canvas", "#cover", "progress", "#message", "#detail", "button"]
    .map((selector) => document.querySelector(selector));

const FAULT = "The game has stopped, because of a fault in it.";
const wanted = { fullscreen: false, mouse: false };
const speakers = [];
let pack;
let hasStopped = false;
let hasHadInput = false;

// The first reason is the one that stays, since one fault causes others.
function stop(text, cause = "") {
  if (hasStopped) return;
  hasStopped = true;
  wanted.fullscreen = wanted.mouse = false;
  grantWishes();
  message.textContent = text;
  detail.textContent = cause;
  detail.hidden = !cause;
  bar.hidden = canvas.hidden = true;
  cover.hidden = button.hidden = false;
  if (cause) console.error(cause);
}

// A browser grants these only just after a click or a key, so each of those asks again.
function grantWishes() {
  const refused = () => {};
  // Before full screen, which uses the click up.
  if (wanted.mouse && !document.pointerLockElement) canvas.requestPointerLock?.()?.catch(refused);
  if (!wanted.mouse && document.pointerLockElement) document.exitPointerLock();
  if (wanted.fullscreen && !document.fullscreenElement) {
    document.documentElement.requestFullscreen({ navigationUI: "hide" }).catch(refused);
  }
  if (!wanted.fullscreen && document.fullscreenElement) document.exitFullscreen().catch(refused);
  for (const speaker of speakers) {
    (hasStopped || document.hidden ? speaker.suspend() : speaker.resume()).catch(refused);
  }
}

// What the engine calls: see crates/dotglade/src/web/page.rs.
window.dotglade = {
  canvas: () => canvas,
  takePack() {
    const bytes = pack;
    pack = undefined;
    return bytes;
  },
  show() {
    cover.hidden = !hasStopped;
  },
  hasStopped: () => hasStopped,
  hasHadInput: () => hasHadInput || Boolean(navigator.userActivation?.isActive),
  wantsFullscreen: () => wanted.fullscreen,
  wantFullscreen(wants) {
    wanted.fullscreen = wants && Boolean(document.fullscreenEnabled);
    grantWishes();
  },
  wantMouse(wants) {
    wanted.mouse = wants;
    grantWishes();
  },
  end: () => stop("The game has ended."),
  fail: (cause) => stop("The game cannot run.", cause),
  panic: (cause) => stop(FAULT, cause),
};

// The engine's sound library keeps its context to itself, and only a gesture can wake one.
if (window.AudioContext) {
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      speakers.push(this);
    }
  };
}

// Reload, the address bar, zoom and the developer tools. The game has every other key.
function isTheBrowsers({ key, ctrlKey, shiftKey, altKey, metaKey }) {
  const withControl = shiftKey ? /^[rijck+]$/i : /^[rl0=+-]$/i;
  return key === "F5" || key === "F12" || (metaKey && key !== "Meta")
    || (ctrlKey && !altKey && withControl.test(key));
}

function hearInput(event) {
  if (event.type === "keydown" && isTheBrowsers(event)) return event.stopPropagation();
  // No browser counts Escape as leave to do anything.
  if (event.key === "Escape") return;
  hasHadInput = true;
  grantWishes();
}

for (const type of ["keydown", "pointerup"]) addEventListener(type, hearInput, { capture: true });
addEventListener("focus", () => canvas.focus({ preventScroll: true }));
document.addEventListener("visibilitychange", grantWishes);
document.addEventListener("fullscreenchange", () => {
  wanted.fullscreen &&= Boolean(document.fullscreenElement);
});
canvas.addEventListener("webglcontextlost", () => {
  stop("The browser has taken the graphics device away from the game.");
});
// Running out of stack or memory is no panic, so the engine cannot tell of it.
addEventListener("error", ({ error }) => {
  const isTheGames = /\.wasm|wasm-function/.test(error?.stack);
  if (isTheGames) stop(FAULT, String(error));
});
button.addEventListener("click", () => location.reload());

// The sizes are known beforehand, because Content-Length is that of the compressed file.
async function download({ name, url }) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const chunks = [];
    const reader = response.body.getReader();
    for (let read; !(read = await reader.read()).done; ) {
      chunks.push(read.value);
      bar.value += read.value.length;
      if (!hasStopped) message.textContent = `${Math.floor(bar.position * 100)}%`;
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    throw new Error(`${name}: ${error.message}`);
  }
}

async function load() {
  if (location.protocol === "file:") {
    return stop(
      "A browser plays this game only from a web server, not from a file.",
      "To try it on this machine: dotglade export web --out OUT --serve",
    );
  }
  if (!window.WebAssembly) {
    return stop("This game needs WebAssembly, which this browser lacks or has turned off.");
  }
  if (new URLSearchParams(location.search).has("webgl2")) delete Navigator.prototype.gpu;

  bar.max = files.program.size + files.pack.size;
  let bindings, program;
  try {
    [bindings, program, pack] = await Promise.all([
      import(files.bindings.url),
      download(files.program),
      download(files.pack),
    ]);
  } catch (error) {
    return stop("The game could not be downloaded.", error.message);
  }
  message.textContent = "Starting";
  try {
    program = await WebAssembly.compile(program);
  } catch (error) {
    return stop("The game's download is damaged, or this browser is too old for it.", String(error));
  }
  await bindings.default({ module_or_path: program });
}

load().catch((error) => stop(FAULT, String(error)));
