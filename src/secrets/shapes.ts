import { runFinder } from "./runs.ts";
import { matchAt, matches, type Span, spanAt } from "./span.ts";
import { isExample, STRENGTH, strengthOf } from "./strength.ts";

/** Tokens that their issuers made recognisable. */
const TOKENS = [
  /sk-[\w-]{20,}/, // OpenAI, Anthropic, DeepSeek, OpenRouter and others
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d]{24,}/, // Stripe
  /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{30,}|gl(?:pat|rt|dt|ptt)-[\w-]{20,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}|LTAI[A-Za-z\d]{12,20}|AKID[A-Za-z\d]{32}/, // AWS, Alibaba, Tencent
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /(?:xox[abeprs]|xapp)-\d[\w-]{10,}/, // Slack
  /(?:npm|hf|gsk|r8|dop_v1|shpat|lin_api|ntn|sbp)_[A-Za-z\d]{30,}/,
  /(?:pypi|xai|pplx|tvly|nvapi|tskey)-[\w-]{30,}|dckr_pat_[\w-]{20,}|hvs\.[\w-]{24,}/,
  /SG\.[\w-]{16,32}\.[\w-]{32,}/, // SendGrid
  /AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  /eyJ(?<![\w-]{5})[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.[\w-]{8,}/, // JSON Web Token
  /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}/, // Discord
];

const TOKEN = new RegExp(`(?:${TOKENS.map(({ source }) => source).join("|")})`, "g");
/** A token starts a word, or follows an escape or a short flag. */
const WORD_BEFORE = /[A-Za-z\d]$/;
const ESCAPE_BEFORE = /(?:\\[nrt]|%[\dA-F]{2}|-[A-Za-z])$/;

/** Every token lies within such a run, and most text has few. */
const nextRun = runFinder(/[\w.-]/, 16);
const RUN = /[\w.-]+/y;
/** The part of a Telegram token that follows the bot's number, and the part of a webhook's address before its secret. */
const TELEGRAM = /^AA[\w-]{32,}/;
const WEBHOOK =
  /(?:hooks\.slack\.com\/services\/\w{1,20}\/\w{1,20}|discord(?:app)?\.com\/api\/webhooks\/\d{1,24}|\/bot\/v2\/hook)\/$/;
const WEBHOOK_LENGTH = 72;
const PRIVATE_KEY = /PRIVATE KEY(?: BLOCK)?-----|Private-Lines: \d+/g;
/** Far more than the longest key. */
const KEY_CHARACTERS = 16_000;
const KEY_LINE = /(?<!\\)[A-Za-z\d+/]{2,}={0,2}/g;
/** What may lie between two lines of a key: breaks, quotes, escapes, line numbers and a header or two. */
const KEY_GAP = 120;

/** Secrets that are known by their look alone. */
export function findShapes(text: string, spans: Span[]): void {
  for (let start = nextRun(text, 0), run = ""; start >= 0; start = nextRun(text, start + run.length)) {
    run = matchAt(RUN, text, start)?.[0] ?? " ";
    findTokens(text, start, run, spans);
    if (text[start - 1] === ":") findBotToken(text, start, run, spans);
    if (text[start - 1] === "/") findWebhook(text, start, run, spans);
  }
  if (text.includes("PRIVATE KEY") || text.includes("Private-Lines")) findKeys(text, spans);
}

function findTokens(text: string, start: number, run: string, spans: Span[]): void {
  for (const { 0: token, index } of matches(TOKEN, run)) {
    const before = text.slice(Math.max(0, start + index - 3), start + index);
    if (WORD_BEFORE.test(before) && !ESCAPE_BEFORE.test(before)) continue;
    if (!isExample(token) && /\d.*[A-Z]|[A-Z].*\d|[A-Za-z\d]{16}/.test(token.slice(0, 200)))
      spans.push(spanAt(start + index, token));
  }
}

function findBotToken(text: string, start: number, run: string, spans: Span[]): void {
  const rest = TELEGRAM.exec(run)?.[0];
  const bot = rest && /\d{6,12}:$/.exec(text.slice(Math.max(0, start - 13), start))?.[0];
  if (bot && !isExample(rest)) spans.push(spanAt(start - bot.length, bot + rest));
}

function findWebhook(text: string, start: number, run: string, spans: Span[]): void {
  const token = /^[\w-]{20,}/.exec(run)?.[0];
  if (token && WEBHOOK.test(text.slice(Math.max(0, start - WEBHOOK_LENGTH), start)) && !isExample(token))
    spans.push(spanAt(start, token));
}

function findKeys(text: string, spans: Span[]): void {
  const marks = matches(PRIVATE_KEY, text);
  for (const [at, { 0: mark, index }] of marks.entries()) {
    if (text.slice(Math.max(0, index - 20), index).includes("-END ")) continue;
    const start = index + mark.length;
    findKeyLines(
      text.slice(start, Math.min(marks[at + 1]?.index ?? text.length, start + KEY_CHARACTERS)),
      start,
      spans,
    );
  }
}

/** Each line is a secret of its own: a part of a key is then known again, and a command between the marks stays. */
function findKeyLines(body: string, offset: number, spans: Span[]): void {
  let end = 0;
  for (const { 0: line, index } of matches(KEY_LINE, body)) {
    if (index - end > KEY_GAP) return;
    const isLine = line.length >= 20 && strengthOf(line) >= STRENGTH.password;
    const after = body.slice(index + line.length, index + line.length + 16);
    const isLast = end > 0 && /[A-Z\d=]/.test(line) && /^(?:\s|\\[rn])*-----END/.test(after);
    if (!isLine && !isLast && !/^[A-Za-z\d+/]{60}/.test(line)) continue;
    spans.push(spanAt(offset + index, line));
    end = index + line.length;
  }
}
