// The front end for lessons, practice and the sampler, in notebooks.
import { widgetOf } from "../widget";
import { LessonScreen } from "./screen";

export default widgetOf(LessonScreen);
