// Starts the pages under Pyodide: in a visitor's worker, and in Node while the site is built.

// A bundle is a line of JSON with each file's name and size, and then the files.
function unbundle(FS, bundle, folder) {
  let start = bundle.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(start, (start += size)), { canOwn: true });
  }
}

// `tell` hears the progress of long work. Gives the Visit of ui/browser/visit.py.
export function startVisit(pyodide, bundle, tell) {
  const folder = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  unbundle(pyodide.FS, bundle, folder);
  return pyodide.runPython(`
    import gc, importlib, os
    gc.disable()  # What is imported stays, so no collection need walk it, now or in a drag.
    importlib.invalidate_caches()
    if os.path.exists(course := "${folder}/course.toml"):
        os.environ["LOGIT_LAB_COURSE"] = course

    from pages import TEACHING_PAGES
    from pages.home.page import home_page
    from ui.browser.visit import Visit
    gc.freeze()
    gc.enable()
    lambda tell: Visit(TEACHING_PAGES, home_page, tell)
  `)(tell);
}
