/** Endings that are far more often a file's than a site's. They name a site only after `://` or `www.`. */
const FILE_ENDING =
  /\.(?:md|sh|py|rs|pl|so|cc|zip|mov|ts|js|go|txt|csv|pdf|json|ya?ml|docx?|xlsx?|html?|log|png|jpg|env)$/;
const ADDRESSES =
  /(?:https?:\/\/|\bwww\.)[^\s"'<>()[\]\\`]{3,300}|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}|\+\d[\d ()-]{5,18}\d|\b[A-Z]{2}\d{2}[A-Z\d]{10,30}\b/g;
const BARE_SITE =
  /\b(?<![@/.-])(?:[a-z\d-]{1,63}\.){1,3}(?:com|org|net|io|co|app|dev|info|xyz|cn|example)\b(?!\.?[\w@-])(?:\/[^\s"'<>()[\]\\`]{0,300})?/gi;

export interface Link {
  /** In lower case, without `www.`. */
  host: string;
  /** The port and path, without a last slash. */
  path: string;
  query: string;
}

export function linkOf(text: string): Link | undefined {
  const hasScheme = text.includes("://");
  if (!hasScheme && !/^(?:[\w-]+\.)+[a-z]{2,}(?:[:/?]|$)/i.test(text)) return undefined;
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (!url?.hostname || (!hasScheme && FILE_ENDING.test(url.hostname) && !text.startsWith("www."))) return undefined;
  // As written, since that is how other texts have it.
  const [, path = "", query = ""] =
    /^(?:[^/]*:\/\/)?(?:[^/?#]*@)?(?:\[.*?\]|[^/?#:]*)([^?#]*)(.*)$/s.exec(text.toLowerCase()) ?? [];
  return { host: url.hostname.toLowerCase().replace(/^www\./, ""), path: path.replace(/\/$/, ""), query };
}

export function looksLikeFile(host: string): boolean {
  return FILE_ENDING.test(host);
}

/** One spelling for a recipient or an account: no channel prefix, display name, case or spacing. */
export function plainName(text: string): string {
  const name = (/^[^@,;<>]*<([^<>]+)>$/.exec(text.trim())?.[1] ?? text.trim())
    .toLowerCase()
    .replace(/^(?:[a-z]{2,12}:(?![/\s])){0,2}[@#]?/, "");
  return isNumber(name) ? name.replace(/[ ().-]/g, "") : name;
}

/** One spelling for a link or a name. */
export function plainValue(text: string): string {
  const link = linkOf(text);
  return link ? link.host + link.path + link.query : plainName(text);
}

/** A phone or account number, which people group as they like. */
export function isNumber(name: string): boolean {
  return (
    /^(?:[+(]?\d[\d ().-]{6,24}|[a-z]{2}\d\d[a-z\d ]{10,40})$/.test(name) && !/^\d{1,3}(?:\.\d{1,3}){3}$/.test(name)
  );
}

/** The links, e-mail addresses, phone numbers and account numbers in a text, in order and each once. */
export function addressesIn(text: string, most: number, withBareSites = false): string[] {
  const found = new Set<string>();
  for (const pattern of withBareSites ? [ADDRESSES, BARE_SITE] : [ADDRESSES]) {
    for (const [address] of text.matchAll(pattern)) {
      if (found.size >= most) break;
      found.add(address.replace(/[.,;:!?]+$/, ""));
    }
  }
  return [...found];
}

/** What an address is remembered by once its text is gone: a link's host, or the plain name. */
export function addressKey(address: string): string {
  return linkOf(address)?.host ?? plainName(address);
}
