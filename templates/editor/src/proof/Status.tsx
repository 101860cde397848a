import { FindingList } from "../parts/Findings";
import { isConnected, isLost, live } from "../server";
import { counted } from "../words";

function status(): [activity: string, words: string] {
  const state = live.value;
  if (isLost.value) return ["stopped", "Stopped"];
  if (!state) return ["", "Connecting…"];
  if (state.activity === "drawing") return ["drawing", "Drawing…"];
  if (state.broken.length) return ["broken", "Waiting for a save"];
  if (state.activity === "checking") return ["checking", "Checking the rest…"];
  const errors = state.findings.filter((finding) => finding.severity === "error").length;
  return errors ? ["errors", `Drawn, with ${counted(errors, "error")}`] : ["idle", "Up to date"];
}

export function Status() {
  const [activity, words] = status();
  return (
    <p id="status" role="status" data-activity={activity}>
      {words}
    </p>
  );
}

function headline(): string {
  const state = live.value;
  if (isLost.value) return "This page no longer follows your saves. Run printkit preview again.";
  if (!state?.broken.length) return "";
  if (state.stale) return "The last save has a fault, so this is the view from before it.";
  if (state.staleRulebook) return "The rulebook has a fault, so its pages are from before it.";
  return "Mend this and save, and the preview will follow.";
}

export function Broken() {
  return (
    <div id="broken" role="alert" hidden={!headline()}>
      <h2>{headline()}</h2>
      <FindingList findings={(isConnected.value && live.value?.broken) || []} />
    </div>
  );
}
