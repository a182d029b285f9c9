// The element as the site serves it, where "Open in Stagelab" leads to that site.

import { StageLab } from "./element.js";

StageLab.site = new URL("./", import.meta.url).href;
