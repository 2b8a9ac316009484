// Fills the room that a page keeps for an uploader with a file input, which also takes a drop.
// It lives in a shadow tree, which a new scene leaves alone.

const INSIDE = `<label part="zone"><input part="input" type="file" multiple><span part="button">Choose a file</span>
  <span part="status" role="status"></span></label>`;

export function attach(app) {
  const uploaders = app.root.getElementsByClassName("upload");
  app.root.addEventListener("drawn", () => {
    for (const uploader of uploaders) {
      const slot = uploader.querySelector(":scope > [id^=slot-]");
      if (slot && !slot.shadowRoot) fill(app, slot);
    }
  });
  // A file that misses an uploader would be opened by the browser, in place of the app.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => {
      if (event.defaultPrevented || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.dataTransfer.dropEffect = "none";
    });
  }
}

function fill(app, slot) {
  const shadow = slot.attachShadow({ mode: "open" });
  shadow.innerHTML = INSIDE;
  const [zone, input, status] = shadow.querySelectorAll("label, input, [role=status]");
  const limit = `${Math.round(app.transport.maxUploadBytes / 2 ** 20)} MB`;
  const say = (text = `or drop it here, up to ${limit}`, isError = false) => {
    status.textContent = text;
    zone.part.toggle("refused", isError);
  };
  let sending;
  const take = async (files) => {
    // A model goes before its table, and the page sees each in turn.
    const [models, others] = [true, false].map((is) => files.filter(({ name }) => /\.json$/i.test(name) === is));
    if (!files.length || models.length > 1 || others.length > 1) return say("Drop one table at a time.", true);
    for (const file of [...models, ...others]) await send(file);
  };
  const send = async (file) => {
    if (file.size > app.transport.maxUploadBytes) return say(`The file is over the limit of ${limit}.`, true);
    sending?.abort();
    const { signal } = (sending = new AbortController());
    try {
      await app.transport.upload(slot.id.replace("slot-", ""), file, say, signal);
      say();
      app.refresh();
      await new Promise((drawn) => app.root.addEventListener("drawn", drawn, { once: true }));
    } catch (error) {
      if (!signal.aborted) say(error.message, true);
    }
  };
  say();
  input.setAttribute("aria-label", slot.previousElementSibling.textContent);
  input.onchange = () => {
    if (input.files.length) take([...input.files]);
    input.value = ""; // So that the same file can be chosen again.
  };
  zone.ondragover = (event) => (event.preventDefault(), zone.part.add("over"));
  zone.ondragleave = () => zone.part.remove("over");
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.part.remove("over");
    take([...event.dataTransfer.files]);
  };
}
