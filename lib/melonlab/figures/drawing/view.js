// Shows the SVG that Python made, plays a stepper's frames, and reports drags, clicks and keys.

const FRAME_MS = 650; // while playing
const PAUSE_MS = 120; // this long without input, and a stepper fetches its frames
const SLOW_MS = 1500; // this long without a reply, and the view says that it is waiting
const DOUBLE_CLICK_MS = 400;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function render({ model, el }) {
  el.classList.add("melonlab-figure");
  el.innerHTML = `
    <div class="player" role="group" aria-label="Steps">
      <button class="jupyter-button" data-go="first">Rewind</button>
      <button class="jupyter-button" data-go="back">Back</button>
      <button class="jupyter-button" data-go="next">Step</button>
      <button class="jupyter-button" data-go="play">Play</button>
      <input type="range" min="0" aria-label="Frame"><span class="position"></span>
    </div>
    <div class="picture"></div>
    <div class="notice" role="alert"></div>
    <div class="spoken" aria-live="polite"></div>`;
  const [player, scrubber, position, play, picture, notice, spoken] = [
    ".player", "input", ".position", "[data-go=play]", ".picture", ".notice", ".spoken",
  ].map((selector) => el.querySelector(selector));

  let shown, frames, wanted, visible, playing, pause, slow, dragging, pressed, awaited;
  const queue = [];

  function focus(key) {
    picture.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  }

  function go(frame) {
    wanted = Math.max(0, Math.min(shown.count - 1, frame));
    scrubber.value = wanted;
    position.textContent = `${wanted + 1} of ${shown.count}`;
    if (!frames[wanted]) return; // drawn when the frames arrive
    const focused = picture.contains(document.activeElement) && document.activeElement.dataset.key;
    visible = wanted;
    picture.innerHTML = frames[visible].svg;
    spoken.textContent = frames[visible].caption;
    if (focused) focus(focused);
  }

  function stop() {
    playing = clearInterval(playing);
    play.textContent = "Play";
  }

  function start() {
    go(wanted === shown.count - 1 ? 0 : wanted + 1);
    play.textContent = "Pause";
    playing = setInterval(() => {
      if (visible === wanted) go(wanted + 1);
      if (wanted === shown.count - 1) stop();
    }, Math.min(FRAME_MS, 15000 / shown.count));
  }

  function fetchFramesSoon() {
    clearTimeout(pause);
    if (shown.count > 1 && !dragging && !(frames[0] && frames[shown.count - 1])) {
      pause = setTimeout(() => model.send({ kind: "frames", version: shown.version }), PAUSE_MS);
    }
  }

  function receiveState() {
    shown = model.get("shown");
    frames = { [shown.opening]: shown.frame };
    stop();
    player.hidden = !shown.stepper;
    scrubber.max = shown.count - 1;
    notice.textContent = shown.error ?? "";
    go(shown.opening);
    if (awaited && shown.reply_to === awaited) {
      clearTimeout(slow);
      awaited = undefined;
      sendNext();
    }
    fetchFramesSoon();
  }

  function receiveFrames(message) {
    if (message.version !== shown.version) return;
    if (message.error) {
      notice.textContent = message.error;
    } else {
      frames = message.frames;
      if (visible !== wanted) go(wanted);
    }
  }

  // One input is on its way at a time, and moves that pile up behind it merge: no backlog.
  function report(input) {
    const last = queue.at(-1);
    const merges = ["drag", "nudge"].includes(input.kind)
      && last?.kind === input.kind && last.key === input.key;
    if (merges) queue.pop();
    if (merges && input.by) input.by = input.by.map((d, axis) => d + last.by[axis]);
    queue.push(input);
    sendNext();
  }

  function sendNext() {
    if (awaited || !queue.length) return;
    awaited = String(Math.random());
    model.send({ ...queue.shift(), id: awaited, frame: visible, version: shown.version });
    slow = setTimeout(() => {
      notice.textContent = "Waiting for the kernel. If it was restarted, run this cell again.";
    }, SLOW_MS);
  }

  function pointer(event) {
    const toPicture = picture.firstElementChild.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    return [x, y];
  }

  picture.onpointerdown = (event) => {
    const target = event.target.closest("[data-key]");
    if (!target || event.button !== 0) return;
    event.preventDefault();
    stop();
    const key = target.dataset.key;
    focus(key);
    // Each frame replaces the element under the pointer, so the browser sees no double click.
    const again = pressed?.key === key && event.timeStamp - pressed.time < DOUBLE_CLICK_MS;
    pressed = again ? undefined : { key, time: event.timeStamp, x: event.clientX, y: event.clientY };
    if (again && "remove" in target.dataset) {
      report({ kind: "remove", key });
    } else if ("drag" in target.dataset) {
      dragging = key;
      picture.setPointerCapture(event.pointerId);
    } else {
      report({ kind: "click", key, at: pointer(event) });
    }
  };
  picture.onpointermove = (event) => {
    if (!dragging) return;
    if (pressed && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) < 3) return;
    pressed = undefined;
    report({ kind: "drag", key: dragging, at: pointer(event) });
  };
  picture.onlostpointercapture = () => {
    dragging = undefined;
    fetchFramesSoon();
  };
  picture.onkeydown = (event) => {
    const { key, drag, remove } = event.target.dataset;
    if (drag !== undefined && event.key in ARROWS) {
      const by = ARROWS[event.key].map((d) => d * (event.shiftKey ? 25 : 5));
      report({ kind: "nudge", key, by });
    } else if (remove !== undefined && ["Delete", "Backspace"].includes(event.key)) {
      report({ kind: "remove", key });
    } else if (key && drag === undefined && !event.shiftKey && ["Enter", " "].includes(event.key)) {
      report({ kind: "click", key, by: [0, 0] });
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
  player.onclick = (event) => {
    const action = event.target.dataset.go;
    if (action === "play" && !playing) return start();
    if (action) stop();
    const frame = { first: 0, back: wanted - 1, next: wanted + 1 }[action];
    if (frame !== undefined) go(frame);
  };
  // JupyterLab must not see the keys that we use, and must see all others, such as Ctrl+S.
  player.onkeydown = (event) => {
    if (!event.shiftKey && ["Enter", " ", "Home", "End"].includes(event.key)) event.stopPropagation();
  };
  scrubber.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    stop();
    go(wanted + ARROWS[event.key][0] - ARROWS[event.key][1]);
  };
  scrubber.oninput = () => {
    stop();
    go(scrubber.valueAsNumber);
  };

  model.on("change:shown", receiveState);
  model.on("msg:custom", receiveFrames);
  receiveState();
  return () => {
    stop();
    [pause, slow].forEach(clearTimeout);
  };
}

export default { render };
