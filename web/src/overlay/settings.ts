import type { Performer } from "../performer";
import type { Action, SettingUpdate } from "../protocol";
import { fillOptions, find, spaced, write } from "./dom";

type Control = HTMLInputElement | HTMLSelectElement;

/** The settings that modules offer, and a choice of avatar for each body. */
export class SettingsPanel {
  private readonly box = find("#settings");
  private readonly list = find(".modules", this.box);
  private readonly wardrobe = find(".avatars", this.box);
  private controls: Control[] = [];
  private layout = "";
  private readonly rows = new Map<Performer, HTMLElement>();

  constructor(private readonly send: (action: Action) => void) {
    const button = find("#adjust");
    button.onclick = () => {
      this.box.hidden = !this.box.hidden;
      button.ariaExpanded = String(!this.box.hidden);
    };
  }

  show(settings: SettingUpdate[], performers: Performer[]): void {
    const layout = JSON.stringify(settings.map(({ module, name }) => [module, name]));
    if (layout !== this.layout) this.build(settings);
    this.layout = layout;
    settings.forEach(({ value }, index) => {
      const control = this.controls[index];
      // Only news is written, so that what the user is typing or has just chosen stays.
      if (!control || control.dataset.value === String(value)) return;
      control.dataset.value = control.value = String(value);
      if (control instanceof HTMLInputElement) control.checked = value === true;
    });
    this.showAvatars(performers);
  }

  private build(settings: SettingUpdate[]): void {
    this.list.replaceChildren();
    this.controls = settings.map((setting, index) => {
      if (setting.module !== settings[index - 1]?.module) {
        write(this.list.appendChild(document.createElement("h2")), spaced(setting.module));
      }
      const label = this.list.appendChild(document.createElement("label"));
      label.title = setting.about;
      write(label.appendChild(document.createElement("span")), spaced(setting.name));
      return label.appendChild(this.control(setting));
    });
  }

  private control({ module, name, kind, choices, least, most }: SettingUpdate): Control {
    if (kind === "choice") {
      const select = document.createElement("select");
      fillOptions(
        select,
        choices.map((choice) => [choice, spaced(choice)]),
      );
      select.onchange = () => this.send({ module, name, value: select.value });
      return select;
    }
    const input = document.createElement("input");
    if (kind === "switch") input.type = "checkbox";
    else Object.assign(input, { type: "number", step: "any", required: true, min: least, max: most ?? "" });
    input.onchange = () => {
      if (!input.reportValidity()) return;
      this.send({ module, name, value: kind === "switch" ? input.checked : input.valueAsNumber });
    };
    return input;
  }

  private showAvatars(performers: Performer[]): void {
    for (const [performer, row] of this.rows) {
      if (performers.includes(performer)) continue;
      row.remove();
      this.rows.delete(performer);
    }
    for (const performer of performers) {
      const row = this.rows.get(performer) ?? this.addRow(performer);
      write(find(".problem", row), performer.avatarProblem);
    }
  }

  private addRow(performer: Performer): HTMLElement {
    const template = find<HTMLTemplateElement>("#avatar");
    const row = this.wardrobe.appendChild(find(".avatar", document.importNode(template.content, true)));
    const picker = find<HTMLInputElement>("input", row);
    // The reason for a failure is in `avatarProblem`.
    const wear = (file: ArrayBuffer | null) => performer.wear(file).catch(() => {});
    write(find(".wearer", row), performer.state.name);
    find(".choose", row).onclick = () => picker.click();
    find(".reset", row).onclick = () => wear(null);
    picker.onchange = async () => {
      const [file] = picker.files ?? [];
      if (file) await wear(await file.arrayBuffer());
      picker.value = "";
    };
    this.rows.set(performer, row);
    return row;
  }
}
