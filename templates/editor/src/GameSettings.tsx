import { Choice, Dialog, NumberField, TextField } from "./parts/controls";
import { TextFile } from "./parts/TextFile";
import { change, changeGameFile, game, project } from "./store";
import type { Game } from "./types";
import { titled } from "./words";

const SIZES = {
  poker: [63.5, 88.9],
  trading: [63, 88],
  bridge: [57.15, 88.9],
  mini: [44.45, 63.5],
  tarot: [69.85, 120.65],
};
const set = (label: string, value: unknown, ...path: string[]) => changeGameFile(label, { path, value });

export function GameSettings({ onClose }: { onClose: () => void }) {
  const own = project.value;
  return (
    <Dialog title="Game settings" onClose={onClose}>
      {game.value && <Fields {...game.value} />}
      <p class="hint">This game’s files are in {own?.folder}</p>
      <details>
        <summary>All settings, as text</summary>
        {own && <TextFile doc={own.file} label="The game file" />}
      </details>
    </Dialog>
  );
}

function Fields({ name, size, players, settings }: Game) {
  const named = Object.entries(SIZES).find(([, each]) => `${each}` === `${size}`)?.[0];
  const sizes = Object.entries(SIZES).map(([key, [w, h]]) => [key, `${titled(key)}, ${w} × ${h} mm`]);
  const resize = (value: string) => change("resize", "Card size", () => ({ size: value }));
  return (
    <div class="fields">
      <TextField
        label="Name"
        value={name}
        onChange={(value) => value && set("Rename the game", value, "name")}
      />
      <Choice
        label="Card size"
        value={named ?? ""}
        options={Object.fromEntries(named ? sizes : [["", `${size.join(" × ")} mm`], ...sizes])}
        onChange={(value) => value && resize(value)}
      />
      <PlayerFields players={players} />
      <SettingFields settings={settings} />
    </div>
  );
}

export function PlayerFields({ players }: Pick<Game, "players">) {
  const [fewest, most] = players ?? [2, 4];
  const choose = (...range: number[]) => set("Players", range, "players");
  return (
    <div class="pair">
      <NumberField
        label="Fewest players"
        value={fewest}
        min={1}
        onChange={(n) => choose(n, Math.max(n, most))}
      />
      <NumberField
        label="Most players"
        value={most}
        min={1}
        onChange={(n) => choose(Math.min(n, fewest), n)}
      />
    </div>
  );
}

export function SettingFields({ settings }: Pick<Game, "settings">) {
  return (
    <div class="pair">
      {Object.entries(settings).map(
        ([key, value]) =>
          typeof value === "number" && (
            <NumberField
              key={key}
              label={titled(key)}
              value={value}
              onChange={(n) => set(titled(key), n, "settings", key)}
            />
          ),
      )}
    </div>
  );
}
