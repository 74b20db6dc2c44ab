import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { routes } from "@overrule/core";
import { expect, it, vi } from "vitest";
import { z } from "zod";
import { readTemplate } from "../../packages/cli/src/agent-replay/request.ts";
import { webhook } from "../../packages/cli/src/nudges/webhook.ts";
import { pathOf, typeErrors } from "./compile.ts";
import { PAGES, ROOT, read, SAMPLES, samplesIn, tokensOf } from "./pages.ts";
