import "@fontsource-variable/inter/wght.css";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/widgets.css";
import "./stage/stage.css";
import { render } from "preact";
import { App } from "./App";
import { startEngine } from "./engine/client";

startEngine();
render(<App />, document.getElementById("app")!);
