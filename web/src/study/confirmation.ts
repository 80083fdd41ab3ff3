import { find, write } from "../overlay/dom";
import { writeParagraphs } from "./words";

/** Asks before what cannot be undone. Cancel has the focus. */
export function confirmed(question: string, consequences: string[], yes: string): Promise<boolean> {
  const dialog = find<HTMLDialogElement>("#confirmation");
  write(find("h2", dialog), question);
  writeParagraphs(find(".words", dialog), consequences.join("\n\n"));
  write(find("[name=yes]", dialog), yes);
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.name);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
