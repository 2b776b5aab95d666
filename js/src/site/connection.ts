// A site's line to the Python in its worker.
import { Link, type View } from "../link";
import { PageModels } from "../page/models";
import { currentPlayer } from "../picker/records";
import { recall } from "../remembered";
import { bestOf, tr } from "../words";
import { keepBookmark, lastBookmark } from "./bookmark";
import { keepOffLine, mayWorkOffLine, type OffLine } from "./editions";
import type { FromWorker, StorageTrouble, ToWorker } from "./messages";
import { Platform } from "./scorm";
import type { Bookmark, Edition, SiteView, TitleScreen } from "./types";

export type Failure = { why: "disk" | "fetching" | "running"; details: string };

/** The first screen is drawn, and used, before anything else is fetched. */
const HEAD_START_MS = 1000;

export class Connection {
  /** For the page's own buttons. */
  readonly link: Link;
  readonly platform: Platform | null;
  /** The link that is being followed. */
  wanted: string;
  /** Bytes of Python that have come, and all that it needs. Null once it has started. */
  loading: [number, number] | null = [0, 0];
  failure: Failure | null = null;
  storage: StorageTrouble = "";
  offLine: OffLine = "";
  private readonly base = new URL(".", location.href).href;
  private readonly traits: Record<string, unknown> = {};
  private language = "en";
  private worker: Worker | null = null;
  private readonly models = new PageModels(
    {
      trait: (key) => (key === "words" ? this.title.words : this.traits[key]),
      // The page has a Download button of its own, for the work that is open.
      send: (message, to) =>
        this.send({
          ...message,
          to: to ?? (message.action === "download" ? this.site?.address : to),
        }),
      post: (message) => this.send(message),
      pickLanguage: (language) => {
        this.language = language;
        this.send({ action: "look" });
      },
      whySlow: () => (this.loading || this.failure ? "" : tr("Working…")),
    },
    "beanwidgets:memory aid",
  );

  constructor(readonly edition: Edition) {
    this.platform = edition.is_scorm ? Platform.find(() => this.models.changed()) : null;
    this.wanted = this.linkInTheAddress();
    this.speakOneOf(String(recall("language")), edition.language, ...navigator.languages);
    this.link = new Link(this.models.model(() => ({})));
    this.startWorker();
    this.send(this.models.help());
    this.follow(lastBookmark());
    window.addEventListener("hashchange", () => {
      this.wanted = this.linkInTheAddress();
      this.follow(null);
    });
    const comeBack = () => {
      if (document.hidden || this.loading) return;
      this.send({ action: "look" });
      void this.keepOffLine();
    };
    document.addEventListener("visibilitychange", comeBack);
    window.addEventListener("online", comeBack);
    // Two windows may both be in sight.
    window.addEventListener("focus", () => this.loading || this.send({ action: "look" }));
  }

  get title(): TitleScreen {
    return this.edition.titles[this.language] as TitleScreen;
  }

  /** Null until Python has followed the link. */
  get site(): SiteView | null {
    const site = this.traits.site as SiteView | undefined;
    return site?.link === this.wanted ? site : null;
  }

  /** What is open within the page. */
  get inner(): View | null {
    return (this.site && (this.traits.inner as View | null)) ?? null;
  }

  /** For the activity at this address. It keeps its last view once that has gone. */
  linkTo(to: string): Link {
    let view: View | null = null;
    const latest = () => {
      if (this.site?.address === to) view = this.inner;
      return view ?? (to === "games" ? this.title.view : {});
    };
    return new Link(this.models.model(latest, to));
  }

  /** Python has gone somewhere by itself, as when a file is opened. */
  takePythonsLink(): void {
    this.wanted = (this.traits.site as SiteView).link;
    if (!this.platform) history.pushState(null, "", `#${this.wanted}`);
  }

  private speakOneOf(...wanted: string[]): void {
    this.language = bestOf(wanted, Object.keys(this.edition.titles)) ?? this.language;
  }

  /** Some apps turn a link's # into a ?, and others add a ? of their own. */
  private linkInTheAddress(): string {
    const query = /^\?(lesson|game|puzzle|practice|sampler)/i.test(location.search);
    const link = (location.hash || (query ? location.search : "")).slice(1);
    const { home } = this.edition;
    if (this.platform || !link) return home;
    return /^language=[^&]*$/.test(link) ? `${home}&${link}` : link;
  }

  private follow(bookmark: Bookmark | null): void {
    this.speakOneOf(new URLSearchParams(this.wanted).get("language") ?? "");
    const [player, learner] = [currentPlayer().name, this.platform?.learner ?? null];
    this.send({ action: "follow", link: this.wanted, player, bookmark, learner, id: "follow" });
    this.models.changed();
  }

  private startWorker(): void {
    const { files, libraries } = this.edition;
    if (location.protocol === "file:") {
      this.failure = { why: "disk", details: "" };
      return;
    }
    this.worker = new Worker(new URL(files.worker?.path ?? "", this.base), { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = ({ message }) =>
      this.hear({ failed: message ? "running" : "fetching", details: message ?? "" });
    // A platform's students never see each other's names, even on one computer.
    const database = this.platform ? `beanwidgets for ${this.platform.learner.id}` : "beanwidgets";
    this.post({ start: { files, libraries, base: this.base, database } });
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private send(command: object): void {
    this.post({ command: JSON.stringify({ ...command, language: this.language }) });
  }

  private hear(message: FromWorker): void {
    if (message === "started") {
      this.loading = null;
      window.setTimeout(() => void this.fetchTheRest(), HEAD_START_MS);
    } else if ("fetched" in message) this.loading = [message.fetched, message.of];
    else if ("failed" in message) this.failure = { why: message.failed, details: message.details };
    else {
      const { traits, reply } = JSON.parse(message.said);
      this.storage = message.storage ?? this.storage;
      Object.assign(this.traits, traits);
      if (traits?.site) keepBookmark(traits.site.bookmark);
      if (traits?.site?.report) this.platform?.report(traits.site.report);
      if (reply?.id === "follow" && reply.error)
        this.failure = { why: "running", details: reply.error };
      if (reply) this.models.answered(reply);
    }
    this.models.changed();
  }

  private async fetchTheRest(): Promise<void> {
    await this.keepOffLine();
    this.post("fetch the rest");
  }

  private async keepOffLine(): Promise<void> {
    if (this.offLine === "fetching" || this.edition.is_scorm) return;
    if (!this.offLine && mayWorkOffLine(this.edition)) this.offLine = "fetching";
    this.models.changed();
    const found = await keepOffLine(this.edition, this.base);
    if (this.offLine !== "outdated") this.offLine = found;
    this.models.changed();
  }
}
