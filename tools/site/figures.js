// In place of a kernel: a model that holds every frame and takes no input.
addEventListener("DOMContentLoaded", () => {
  for (const el of document.querySelectorAll(".figure-slot")) {
    const { frames, stepper, opening } = JSON.parse(el.firstElementChild.content.textContent);
    const shown = { version: 0, count: frames.length, opening, frame: frames[opening], stepper };
    const listeners = {};
    const model = { get: () => shown, on: (name, call) => (listeners[name] = call), send() {} };
    render({ model, el });
    listeners["msg:custom"]({ version: 0, frames });
    const picture = el.querySelector(".picture");
    picture.onpointerdown = picture.onkeydown = null;
  }
});
