// Loads @cursor/sdk from the folder that OCX_CURSOR_SDK names, since it is installed outside the repository.
import { createRequire } from "node:module";
import { join } from "node:path";

export const loadSdk = () => createRequire(join(process.env.OCX_CURSOR_SDK, "package.json"))("@cursor/sdk");
