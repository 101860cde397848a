import { render } from "preact";
import { Preview } from "./proof/Proof";
import { followSaves } from "./server";
import "./styles/base.css";
import "./styles/proof.css";
import "tabulator-tables/dist/css/tabulator_simple.css";
import "./styles/editor.css";

const holder = document.getElementById("app") as HTMLElement;
followSaves();
// Only the editor's address has a secret in it. Without one, this is the preview.
if (location.pathname === "/") render(<Preview />, holder);
else import("./Editor").then(({ startEditor }) => startEditor(holder));
