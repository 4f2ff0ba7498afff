// What ties a screen to the notebook around it, and closes its menus. It returns what unties it.

function dress(view, el) {
  const close = (but) => {
    for (const menu of view.root.querySelectorAll(".gm-menu[open]")) menu.open = menu === but;
  };
  view.root.addEventListener("click", ({ target }) => close(!target.closest("button") && target.closest(".gm-menu")));
  view.root.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  const makeRoom = () => view.root.classList.toggle("gm-has-menu", !!view.root.querySelector(".gm-menu[open]"));
  view.root.addEventListener("toggle", makeRoom, { capture: true });
  let output;
  view.model.on("msg:custom", ({ still }) => {
    if (!view.drawing) return;
    // Run All stops at the code of the last cell, with its screen just out of sight.
    if (output === undefined && el.closest(".jp-mod-commandMode .jp-Cell.jp-mod-active")) {
      requestAnimationFrame(() => view.root.scrollIntoView({ block: "nearest" }));
    }
    output = el.closest(".jp-OutputArea-child");
    output?.classList.toggle("gmkit-output", true);
    el.closest(".jp-Cell-outputWrapper")?.classList.toggle("gmkit-outputs", true);
    if (still) keepStill(view.model, still);
  });
  return () => output?.classList.remove("gmkit-output");
}

// A page that was loaded again no longer knows which output the kernel's updates are for. So the
// still, which stands just before its widget, is changed in JupyterLab's own copy of the notebook.
function keepStill(model, { widget, data }) {
  for (const { outputs } of model.widget_manager?.context?.model?.cells ?? []) {
    for (let place = 1; place < outputs?.length; place++) {
      const isOurs = outputs.get(place).data["application/vnd.jupyter.widget-view+json"]?.model_id === widget;
      const html = outputs.get(place - 1).data["text/html"];
      if (isOurs && html && html !== data["text/html"]) {
        outputs.set(place - 1, { output_type: "display_data", data, metadata: {} });
      }
    }
  }
}
