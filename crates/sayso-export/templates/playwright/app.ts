// The `app` fixture: actions that wait for what they start, and claims that `sayso.js` judges in the page.

import {
  test as base,
  expect,
  type ElementHandle,
  type Frame,
  type Locator,
  type Page,
  type Request,
} from "@playwright/test";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const beside = (name: string) => fileURLToPath(new URL(".", import.meta.url)) + name;
const settings = JSON.parse(readFileSync(beside("sayso.json"), "utf8"));
const secrets = Object.entries(process.env).flatMap(([name, value]) =>
  /^SAYSO_SECRET_(?!ORIGINS$)/.test(name) && value ? [value] : [],
);
const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export const baseUrl: string = process.env.BASE_URL || settings.baseUrl;
export const timeout: number = settings.timeoutMs;
export const viewport: { width: number; height: number } = settings.viewport;

/** Calls a function of `sayso.js`. */
function ask<T>(where: Locator | ElementHandle | Frame | Page, name: string, ...details: unknown[]): Promise<T> {
  const call = [name, details] as const;
  return "goto" in where
    ? (where as Frame).evaluate(([name, details]) => Reflect.get(window, "sayso")[name](null, ...details), call)
    : (where as Locator).evaluate(
        (element, [name, details]) => Reflect.get(window, "sayso")[name](element, ...details),
        call,
      );
}

/** Tries until nothing is thrown. No secret is shown of what was. */
async function until(subject: string, attempt: () => Promise<unknown>) {
  let reason = "it took too long";
  const once = () => attempt().catch((error) => ((reason = error.message), Promise.reject(new Error("not yet"))));
  await expect(once)
    .toPass({ timeout, intervals: [30] })
    .catch(() => fail(`${subject}: ${reason}`));
}

function fail(message: string): never {
  throw new Error(
    secrets.reduce((text, secret) => text.replace(new RegExp(escaped(secret), "gi"), "•••"), message).slice(0, 600),
  );
}

function guardSecret(text: string, url: string) {
  const trusted = [baseUrl, ...settings.secretOrigins].filter(Boolean).map((own) => new URL(own).origin);
  if (secrets.some((secret) => text.includes(secret)) && !trusted.includes(new URL(url).origin))
    fail(`a secret is not sent to ${new URL(url).origin}`);
}

export class App {
  private before = '{"time": 0}';
  private requests = new Set<Request>();
  private answers: { accept: boolean; text?: string }[] = [];
  /** What the dialogs since the last action said. */
  private dialogs: string[] = [];
  private banners: Locator[] = [];

  /** `page` is the current tab. */
  constructor(public page: Page) {
    const context = page.context();
    context.on(
      "request",
      (request) => /document|script|stylesheet/.test(request.resourceType()) && this.requests.add(request),
    );
    context.on("requestfinished", (request) => this.requests.delete(request));
    context.on("requestfailed", (request) => this.requests.delete(request));
    context.on("dialog", async (dialog) => {
      const answer = this.answers.shift();
      this.dialogs.push(dialog.message());
      await (answer?.accept ? dialog.accept(answer.text ?? dialog.defaultValue()) : dialog.dismiss());
    });
  }

  /** The table row that has this as one of its texts. */
  row = (text: string) => this.page.locator("tr", { has: this.page.getByText(text, { exact: true }) });
  secret = (variable: string) => process.env[variable] ?? fail(`set the environment variable ${variable}`);
  /** Each `?` becomes a random letter. */
  madeUp = (pattern: string) => pattern.replaceAll("?", () => String.fromCharCode(97 + Math.random() * 26));

  daysFromToday(days: number) {
    const day = new Date();
    day.setDate(day.getDate() + days);
    return day.toLocaleDateString("sv");
  }

  async open(address: string) {
    const url = await ask<string>(this.page, "resolve", address, baseUrl);
    guardSecret(url, url);
    await this.act(null, () => this.page.goto(url));
  }

  back = () => this.act(null, () => this.page.goBack());
  forward = () => this.act(null, () => this.page.goForward());
  reload = () => this.act(null, () => this.page.reload());
  closeTab = () => this.act(null, () => this.page.close());
  click = (target: Locator) => this.act(target, () => this.pressOnce(target), true);
  doubleClick = (target: Locator) => this.act(target, () => target.dblclick(), true);
  rightClick = (target: Locator) => this.act(target, () => target.click({ button: "right" }));
  hover = (target: Locator) => this.act(target, () => target.hover());
  tick = (box: Locator) => this.setChecked(box, true);
  untick = (box: Locator) => this.setChecked(box, false);
  select = (list: Locator, ...labels: string[]) => this.act(list, () => ask(list, "choose", ...labels));
  press = (keys: string) => this.act(null, () => this.page.keyboard.press(keys), true);
  pressOn = (target: Locator, keys: string) => this.act(target, () => target.press(keys), true);
  drag = (target: Locator, onto: Locator) => this.act(target, () => target.dragTo(onto, { steps: 5 }));
  scroll = (to: string) => ask(this.page, "scroll", to);
  scrollTo = (target: Locator) => ask(target, "scrollTo");
  scrollWithin = (box: Locator, to: string) => ask(box, "scroll", to);
  /** Only where a step asks for it. */
  pause = (milliseconds: number) => this.page.waitForTimeout(milliseconds);
  closeWhenShown = async (button: Locator) => void this.banners.push(button);
  read = (holder: Locator, ...part: string[]) => ask<string>(holder, "read", ...part);
  should = (...claim: string[]) => this.judge(null, false, claim);
  shouldNot = (...claim: string[]) => this.judge(null, true, claim);
  elementShould = (target: Locator, ...claim: string[]) => this.judge(target, false, claim);
  elementShouldNot = (target: Locator, ...claim: string[]) => this.judge(target, true, claim);

  fill(field: Locator, value: string) {
    const { keyboard } = this.page;
    return this.act(field, async () => {
      guardSecret(value, await ask(field, "origin"));
      const isTyped = (await ask(field, "focusField")) === "typed";
      // The value may change the text that the field was found by.
      const held = (await field.elementHandle()) ?? field;
      if (isTyped) await keyboard.press("ControlOrMeta+a");
      await ask(held, "insert", value);
      // A key wakes whatever listens for keys; a masked field takes nothing but keys.
      if (isTyped) await keyboard.press("End");
      if (isTyped && !value.includes("\n") && !(await ask(held, "holds", value))) {
        await keyboard.press("ControlOrMeta+a");
        await keyboard.press("Backspace");
        await keyboard.type(value);
      }
      await ask(held, "closePicker");
      if (!(await ask(held, "holds", value))) fail(`${field} did not keep the value`);
    });
  }

  type(field: Locator, text: string) {
    return this.act(field, async () => {
      guardSecret(text, await ask(field, "origin"));
      await field.press("ControlOrMeta+End");
      await this.page.keyboard.type(text);
    });
  }

  upload(control: Locator, ...files: string[]) {
    return this.act(null, async () => {
      const input = await control.evaluateHandle((element) => Reflect.get(window, "sayso").fileInput(element));
      await input.asElement()?.setInputFiles(files.map(beside));
    });
  }

  async switchTab(index: number) {
    const context = this.page.context();
    await until(`tab ${index}`, async () => (this.page = context.pages()[index] ?? fail("there is no such tab")));
    await this.page.bringToFront();
    await this.settle();
  }

  /** How to answer the dialog that the next action opens. Any other dialog is dismissed. */
  onDialog(answer: "accept" | "dismiss", text?: string) {
    if (text) guardSecret(text, this.page.url());
    this.answers.push({ accept: answer === "accept", text });
  }

  async dialogShouldBeAnswered() {
    await until("a dialog", async () => this.dialogs.shift() ?? fail("none was opened"));
    await this.settle();
  }

  dialogShouldSay = (text: string) =>
    until("a dialog", async () => this.dialogSays(text) || fail(`none says: ${text}`));
  dialogShouldNotSay = async (text: string) => this.dialogSays(text) && fail(`a dialog says: ${text}`);

  private dialogSays(text: string) {
    const words = new RegExp(`(?<!\\w)${text.trim().split(/\s+/).map(escaped).join("\\s+")}(?!\\w)`, "i");
    return this.dialogs.length > 0 && (!text || words.test(this.dialogs[0]));
  }

  private async act(target: Locator | null, action: () => Promise<unknown>, couldSubmit = false) {
    if (target) await until(`${target}`, () => this.reach(target));
    this.before = await ask(target ?? this.page, "begin", couldSubmit);
    this.dialogs = [];
    // A button may close its own tab.
    await action().catch((error) => this.page.isClosed() || fail(error.message));
    await this.settle();
  }

  private async reach(target: Locator) {
    for (const button of this.banners) if (await button.isVisible()) await button.click();
    const count = await target.count();
    if (count !== 1) fail(`${count} elements fit`);
    if ((await ask(target, "access")) === "hidden") {
      const row = await target.evaluateHandle((element) => Reflect.get(window, "sayso").revealer(element));
      await row.asElement()?.hover();
    }
    const access = await ask(target, "access");
    if (access !== "directly" && access !== "veiled") fail(`it is ${access}`);
  }

  private async pressOnce(target: Locator) {
    if ((await ask(target, "access")) === "directly") await target.click();
    else if (!(await ask(target, "clickIfBox"))) {
      const { position } = await ask<{ position: { x: number; y: number } }>(target, "spot");
      await target.click({ force: true, position });
    }
  }

  private setChecked(box: Locator, wanted: boolean) {
    // A box that has gone with its row has done its work.
    const isDone = async () => (await box.count()) === 0 || (await ask(box, "isChecked")) === wanted;
    return this.act(box, async () => {
      if (!(await isDone())) await this.pressOnce(box);
      await until(`${box}`, async () => (await isDone()) || fail("it did not change"));
    });
  }

  private async visibleFrames() {
    const frames = this.page.frames().filter((frame) => frame.parentFrame());
    const shown = await Promise.all(frames.map(async (frame) => (await frame.frameElement()).isVisible()));
    return frames.filter((_, at) => shown[at]);
  }

  /** Waits for what the last action started, but does not insist. */
  private async settle() {
    const rest = async () => {
      if (this.page.isClosed()) return;
      const wasLoading = this.requests.size > 0;
      const frames = [this.page.mainFrame(), ...(await this.visibleFrames())];
      const busy = await Promise.all(frames.map((frame) => ask(frame, "busy", this.before)));
      if (wasLoading || this.requests.size > 0 || busy.includes(true)) fail("it is busy");
    };
    await until("the page", rest).catch(() => this.requests.clear());
  }

  private judge(target: Locator | null, negated: boolean, claim: string[]) {
    return until(`${target ?? "the page"} should ${negated ? "not " : ""}${claim.join(" | ")}`, async () => {
      if (target && (await target.count()) !== 1) fail(`${await target.count()} elements fit`);
      const frames = await Promise.all((await this.visibleFrames()).map((frame) => ask(frame, "framed", this.before)));
      const scene = { was: this.before, negated, frames, tabs: this.page.context().pages().length, base: baseUrl };
      const doubt = await ask<string>(target ?? this.page, "doubt", scene, claim);
      if (doubt) fail(doubt);
    });
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ context }, use) => {
    await context.addInitScript({ path: beside("sayso.js") });
    await use(new App(await context.newPage()));
  },
});
