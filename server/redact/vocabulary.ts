/** The words by which names and values are judged, all in lower case. */

/** `dbPassword2`, `DB_PASSWORD_2` and `db.password-2` have the same words. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Before `key`, `token` or `pass`, these say that it opens something. */
export const GRANTS_ACCESS = setOf(`
  access account activation admin aes api app application auth authentication authorization bearer bot cipher
  client consumer crypto decrypt decryption deploy enc encrypt encryption fernet hmac invite jwt licence
  license login master oauth personal priv private refresh registration registry root secret secure security
  service shared sign signing subscription unseal webhook
`);

/** Services and accounts. They name a secret's owner, before it or after it. */
export const OWNERS = setOf(`
  admin airtable algolia alipay aliyun amqp anthropic aws azure bind bitbucket broker ci claude cloudflare
  codecov cohere consul coveralls dashscope database datadog db deepseek digitalocean discord docker dockerhub
  elastic email facebook figma firebase ftp gcp gemini gh git gitea github gitlab google grafana groq heroku
  hf huggingface imap influx jenkins jira keystore ldap mail mailchimp mailgun mapbox maps mariadb minio
  mistral mongo mongodb mqtt mysql netlify nexus notion npm openai openrouter oracle paypal pg pinecone
  postgres postmark proxy pypi rabbit rabbitmq redis resend root sendgrid sentry sftp shopify slack smtp snyk
  sonar sql ssh stripe supabase telegram truststore twilio twitter vault vercel vpn wechat wifi
`);

/** After a secret's name, these only say which one it is or how it is spelled. */
export const VARIANTS = setOf(`
  b backup base current default dev development encoded fallback hex live local new old plain plaintext prod
  production raw sandbox secondary stage staging str test v val value wo
`);

/** After a secret's name, these make it the name of something about the secret. */
export const PROPERTIES = setOf(`
  address alg algorithm arn audience backend cmd command cookie dir encoder endpoint env expiration expires
  expiry field file format hash hasher header host id issuer kind label length lifetime limit location method mode
  model name namespace param path pattern policy prefix provider ref regex region scope source store strategy
  suffix timeout ttl type uri url user var version
`);

/** Before `key` or `token`, these say that it is one of a table, a keyboard, a parser or a model. */
export const OPENS_NOTHING = setOf(`
  alt annotation attr attribute bos bucket cache cancel cancellation child close closing cls column composite
  config context continuation correlation ctrl cursor data dedup dedupe design dict end entry eof eos event
  field file filter first foreign group hash hot id idempotency index injection item label last left lex
  lexer locale lock lookup map mask message meta metadata modifier name next node object open opening
  operator order pad page pagination parent partition pk prev previous primary project prop property pub
  public publishable query queue range record redis registry right routing row search sep setting settings
  shard shift shortcut site sort special start state stop storage store sync tag theme translation unique unk
`);

/** Before `secret`, these say that it is the name of one that is kept elsewhere. */
export const REFERS_ELSEWHERE = setOf(`existing external pull sealed tls`);

/** At the start of a secret's name or before its noun, these make it a switch, a count, an action or a message about one. */
export const SPEAKS_OF = setOf(`
  allow ask bad change check count empty enable enter err error expected expired forgot forgotten get has hide
  hint incorrect invalid is label max min missing msg no num option param placeholder prompt reset show skip
  toggle total unexpected use validate weak wrong
`);

/** Whole values that say something about a secret, or stand where there is none. */
export const KEYWORDS = setOf(`
  absent alias always any argument array async auto await basic bearer bigint blank blob bool boolean buffer bytes
  callable char comment csrf current-password default delete dict digest disabled double empty enabled encrypted env environment error
  expired external fail failed false field file flag float function generated hashed hidden identifier ignore ignored
  include incomplete inherit input instead int integer invalid json jwt keyword list literal long mandatory masked missing n/a needed
  never new new-password nil no none not nothing null nullable nullptr number oauth object off ok omit omitted on only
  opaque optional option options param parameter parameters pass passed placeholder plaintext present prompt
  random raw read redacted removed required return revoked rotated same same-origin self sensitive set skip
  stdin str string string! symbol tba tbd text this todo token true typeof unchanged undefined unknown unset unused uuid
  valid value varchar void write yes yield
`);

/** An identifier with one of these is a variable or a type, and not a password that someone made up. */
export const CODE_WORDS = setOf(`
  answer api arg args argv array attr auth body buf buffer bytes cached callback candidate cfg char conf config
  confirm confirmation context cred credential credentials creds ctx current data decoded decrypted def default ed
  digest element encoded encrypted entered entry env existing expected field fn form func generated getter
  given handler hash hashed header id info input item key keys kind like line list local map match material
  model name new next node obj object old option options opts other param params parsed parts pass passphrase passwd
  password payload plain plaintext prev prop props provided provider pw pwd raw ref req request res resolved
  response result saved schema secret secrets self settings some source spec state stored str string supplied temp
  text this tmp tok token tokens type user val value values var variable vars
`);

/** What forms say about their fields. */
export const FORM_WORDS = setOf(`
  cannot characters confirm enter expired forgot incorrect invalid missing must optional please provided
  required should too used your
`);

/** These, and what holds a sentence together. */
export const PROSE_WORDS = setOf(`
  a also an and are as at be been but by can could do does else for from has have here if in into is it its may
  no not of on or see show so than that the then this to via was were when which will with without wrong you
  ${[...FORM_WORDS].join(' ')}
`);
