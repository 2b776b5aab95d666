// A school's platform, through SCORM 1.2. Python says what to report.
import type { Learner, PlatformReport } from "./types";

interface Api {
  LMSInitialize(nothing: ""): unknown;
  LMSGetValue(name: string): unknown;
  LMSSetValue(name: string, value: string): unknown;
  LMSCommit(nothing: ""): unknown;
  LMSFinish(nothing: ""): unknown;
}

/** A commit may stop the page while it goes to the server, so only a new mark is sent at once. */
const COMMIT_MS = 3000;
const FINISHED = ["completed", "passed", "failed"];

function apiAbove(start: Window | null): Api | null {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const { API } = frame as unknown as { API?: Api };
      if (API) return API;
    } catch {
      // That frame is another host's.
    }
  }
  return null;
}

const worked = (answer: unknown) => String(answer) === "true";

export class Platform {
  readonly learner: Learner;
  /** The last that was sent did not arrive. */
  isFailing = false;
  private readonly sent = new Map<string, string>();
  private readonly began = Date.now();
  private latest: PlatformReport | null = null;
  private timer = 0;

  /** Null if no platform has opened this page. */
  static find(changed: () => void): Platform | null {
    const api = apiAbove(window) ?? apiAbove(window.opener) ?? apiAbove(window.top?.opener);
    if (!api) return null;
    // A platform that is initialized already says no, so what counts is whether it names somebody.
    api.LMSInitialize("");
    const platform = new Platform(api, changed);
    return platform.learner.id || platform.learner.name ? platform : null;
  }

  private constructor(
    private readonly api: Api,
    private readonly changed: () => void,
  ) {
    const [id = "", name = "", suspend_data = "", status = "", score = ""] = [
      "core.student_id",
      "core.student_name",
      "suspend_data",
      "core.lesson_status",
      "core.score.raw",
    ].map((key) => String(api.LMSGetValue(`cmi.${key}`) ?? ""));
    this.learner = { id, name, suspend_data };
    this.sent.set("core.lesson_status", status).set("core.score.raw", score);
    // First, or a platform would take a student who leaves while Python loads to have finished.
    this.setStatus(false);
    this.set("core.exit", "suspend");
    window.addEventListener("pagehide", () => {
      this.commit();
      api.LMSFinish("");
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.commit());
  }

  /** Whether it was news. */
  private set(key: string, value: string): boolean {
    if (this.sent.get(key) === value) return false;
    if (worked(this.api.LMSSetValue(`cmi.${key}`, value))) this.sent.set(key, value);
    else this.isFailing = true;
    return true;
  }

  private setStatus(completed: boolean): boolean {
    if (FINISHED.includes(this.sent.get("core.lesson_status") ?? "")) return false;
    return this.set("core.lesson_status", completed ? "completed" : "incomplete");
  }

  /** Marks only go up, so a lower score means that the platform has lost what it was given. */
  private setScore(score: number): boolean {
    if (score <= Number.parseFloat(this.sent.get("core.score.raw") ?? "")) return false;
    this.set("core.score.min", "0");
    this.set("core.score.max", "100");
    return this.set("core.score.raw", String(score));
  }

  private setAll({ score, completed, suspend_data }: PlatformReport): "mark" | "work" | "" {
    const hasWork = this.set("suspend_data", suspend_data);
    const hasAMark = score != null && this.setScore(score);
    return this.setStatus(completed) || hasAMark ? "mark" : hasWork ? "work" : "";
  }

  report(report: PlatformReport): void {
    this.latest = report;
    const news = this.setAll(report);
    if (news === "mark") this.commit();
    else if (news) this.timer ||= window.setTimeout(() => this.commit(), COMMIT_MS);
  }

  private commit(): void {
    window.clearTimeout(this.timer);
    [this.timer, this.isFailing] = [0, false];
    if (this.latest) this.setAll(this.latest);
    const seconds = Math.round((Date.now() - this.began) / 1000);
    const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    this.set("core.session_time", time.map((n) => `${Math.floor(n)}`.padStart(2, "0")).join(":"));
    if (!worked(this.api.LMSCommit(""))) this.isFailing = true;
    if (this.isFailing) this.timer = window.setTimeout(() => this.commit(), 5 * COMMIT_MS);
    this.changed();
  }
}
