// Runs the cell that opens the sample's screen, so that `gmkit demo` needs no click.

async function until(find) {
  while (!find()) await new Promise((later) => setTimeout(later, 100));
  return find();
}

async function runFirstCell({ file, code }) {
  const app = await until(() => window.jupyterapp);
  await app.restored;
  const inFront = () => app.shell.currentWidget?.context?.path === file && app.shell.currentWidget;
  const panel = await until(inFront);
  await panel.context.ready;
  const kernel = await until(() => panel.sessionContext.session?.kernel);

  // After a reload the kernel may hold a `game` of the GM's own, which the cell would replace.
  const reply = await kernel.requestExecute({ code: "", silent: true }).done;
  if (reply.content.execution_count > 0) return;

  await until(inFront);
  const notebook = panel.content;
  const cell = notebook.widgets.find((each) => each.model.type === "code");
  if (cell?.model.sharedModel.getSource() !== code) return;
  notebook.deselectAll();
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  await app.commands.execute("notebook:run-cell");
  const page = await until(() => cell.node.querySelector(".gmkit-live [role=tabpanel]"));
  page.closest(".gmkit-live").scrollIntoView({ block: "start" });
}
