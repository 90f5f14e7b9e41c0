export const masked = "***";

/** How the name of a secret ends. `max_tokens`, `tokenizer` and `token_file` name none. */
const secretName = String.raw`(?:token|secret|passw(?:or)?d|passphrase|[_-]pass|[_-]pwd|credentials?|authorization|[_-]auth|cookie|(?:api|access|account|secret|private|client|licen[cs]e|master|encryption|signing|subscription|ngc)[_-]?keys?(?:[_-]?(?:id|base|data))?|connection[_-]?string)`;

/** What users sent to a model, or got back. */
const promptName = String.raw`\b(?:prompts?|prompt_text|prompt_token_ids|input_ids|input_text|inputs|messages|content|text|generated_text|output_text|(?<=["'])(?:input|query)(?=\\?["']))`;

/** Such a word says less than a secret's name does, so what follows it must also look like a key. */
const secretHint = String.raw`(?:token|secret|passw(?:or)?d|pass|pwd|key|auth|authorization|credential|login)s?(?:_\d{1,2})?`;
const betweenHintAndKey = String.raw`(?:%3D|[^\w\n/.*-]{1,40}(?:(?:is|provided|value|b)[^\w\n/.*-]{1,8})?)`;
const likeKey = String.raw`(?=[a-z_-]{0,40}\d)(?=[\d_-]{0,40}[a-z])(?![a-z]{0,3}\d{0,3}-[a-z-]{1,60}\b)(?=[\w-]{0,20}?[a-z\d]{10})[\w+/=%-]+`;

/** A quotation that is never closed runs to the end of the line. */
const quotation = String.raw`b?(?:\\"[^"\n]*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)`;
const assignment = String.raw`\\?["']?[ \t]{0,40}(?:=>?|:)[ \t]{0,40}(?:Some\()?`;
const scheme = "(?:bearer|basic|token|apikey|digest|negotiate)";

/** Settings that are plainly no secret, and may be the very fault. */
const unset = /^(?:none|null|nil|true|false|""|'')$/i;

type Replacer = (whole: string, lead: string, value: string) => string;

const keepLead: Replacer = (_whole, lead) => lead + masked;

const keepQuotes: Replacer = (whole, lead, value) => {
  if (unset.test(value)) return whole;
  const quote = /^\\?["']/.exec(value)?.[0] ?? "";
  return lead + quote + masked + quote;
};

/** After `token: ` may come a secret, or the rest of a sentence such as `failed to get token: connection refused`. */
const unlessProse: Replacer = (whole, lead, value) =>
  /^(?:token|secret|credentials?|authorization): +$/i.test(lead) && /^(?:[A-Za-z][a-z]{0,14}|\d{1,7})[.:]?$/.test(value)
    ? whole
    : keepQuotes(whole, lead, value);

/** Each pattern starts at a fixed word and consumes all that it scans, so that masking is linear. */
const rules: readonly (readonly [RegExp, Replacer])[] = [
  [/()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g, keepLead],
  // A line from the middle of such a key.
  [/^()(?=.{0,63}[a-z])(?=.{0,63}[A-Z])[A-Za-z0-9+/]{60,}={0,2}$/gm, keepLead],
  [/(:\/\/[^\s:/@]{0,200}:)(?!\d{1,5}(?:[/\s]|$))(?:(?!:\/\/)[^\s"']){1,300}(?=@)/g, keepLead],
  [/(:\/\/)[\w-]{8,300}(?=@)/g, keepLead],
  // As Go's MySQL driver has it.
  [/(\w:)[^\s:@]{1,100}(?=@tcp\()/g, keepLead],
  [/(hooks\.slack\.com\/services\/)[\w/]+/g, keepLead],
  [/(\bcookie: )[^\n"']+/gi, keepLead],
  // Any part of a query may be a signature. Python's errors give the path without the host.
  [/((?<=[\w/.%~-])\?)(?=[\w.%-]{1,60}=)[^\s"'<>)]+/g, keepLead],
  [new RegExp(String.raw`(${promptName}${assignment})(?:\[(?!Errno)|\{).*`, "gi"), keepLead],
  [new RegExp(`(${promptName}${assignment})(${quotation})`, "gi"), keepQuotes],
  [/(\bprompt(?:=|: ))(?!["'*]|None\b).+/gi, keepLead],
  [new RegExp(String.raw`(authorization${assignment}${scheme} +)[^\s"']+`, "gi"), keepLead],
  [/(\bbearer +)(?!(?:token|auth[a-z]*)\b)[\w.~+/=-]+/gi, keepLead],
  [/(\bBasic +)(?=[A-Za-z]{0,40}[\d+/=])[A-Za-z0-9+/=]{12,}/g, keepLead],
  [
    new RegExp(String.raw`(${secretName}${assignment})(?!${scheme} \*)(${quotation}|\[[^\]\n]*\]?|[^\s,;"')}]+)`, "gi"),
    unlessProse,
  ],
  [
    new RegExp(String.raw`((?<![\w-])--?[\w-]{0,40}?${secretName}(?: +|["'], ?))(?!-)(${quotation}|\S+)`, "gi"),
    keepQuotes,
  ],
  [/((?<![A-Za-z])[A-Z]{2,20}_KEY=|\b(?:Signature|sig)=)(\S+)/g, keepQuotes],
  [/((?:^|\s)(?:-u|--user)[ =]["']?[^\s:]{1,100}:)[^\s"']+/g, keepLead],
  [/(\b(?:login|sshpass)\b.{0,200}? -p +|\bredis-cli\b.{0,200}? -a +|\bmysql\b.{0,200}? -p)\S+/g, keepLead],
  [new RegExp(`(${secretHint}${betweenHintAndKey})${likeKey}`, "gi"), keepLead],
  [/\b()(?:gsk_|[sr]k_live_|npm_|hv[sb]\.|pypi-|xai-|dapi)[A-Za-z0-9]{16}[\w-]*/g, keepLead],
  [/(<\w{0,30}(?:password|secret|token|keyid|accesskey)>)[^<\n]+/gi, keepLead],
  [/\b()(?:hf_(?=[a-z]{0,40}[A-Z0-9])[A-Za-z0-9]{8}|hf_[a-z]{20}|gh[opsur]_\w{16}|github_pat_)\w*/g, keepLead],
  [/(?<![A-Za-z0-9-])()(?:nvapi-|sk-[\w-]{6}|glpat-|xox[abprs]-|ya29\.|AIza[\w-]{20}|eyJ[\w-]{8})[\w.=-]*/g, keepLead],
  [/\b()(?:AKIA|ASIA)[A-Z0-9]{12,}/g, keepLead],
];

/** Replaces tokens, passwords, signed queries and prompts. Mask before you shorten: half a secret is not recognized. */
export function maskSecrets(text: string): string {
  return rules.reduce((rest, [pattern, replacer]) => rest.replace(pattern, replacer), text);
}

const secretFlag = new RegExp(String.raw`^--?[\w-]{0,40}${secretName}$`, "i");

/** The same for a command line, where a flag and its value may be two words. */
export function maskArguments(words: readonly string[]): string[] {
  let secret = false;
  return words.map((word) => {
    const [flag = "", ...value] = word.split("=");
    if (word.startsWith("--") || !secret) secret = secretFlag.test(word);
    else return masked;
    return value.length > 0 && secretFlag.test(flag) ? `${flag}=${masked}` : maskSecrets(word);
  });
}
