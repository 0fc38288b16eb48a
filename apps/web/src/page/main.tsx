import { render } from "preact";
import { Shell } from "./shell.tsx";
import "./styles/theme.css";
import "./styles/parts.css";
import "./styles/dashboard.css";
import "./styles/run.css";
import "./styles/evidence.css";

render(<Shell />, document.body);
