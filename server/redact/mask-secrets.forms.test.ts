import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskSecrets } from './mask-secrets';

const generated = 'a1B2'.repeat(8);

/** One case a line. `«…»` is what must be withheld, `⏎` a line break and `ˋ` a backtick. */
function cases({ raw }: TemplateStringsArray, ...values: string[]): string[] {
  return String.raw({ raw }, ...values)
    .replaceAll('\\${', '${')
    .replaceAll('ˋ', '`')
    .trim()
    .split(/\n */)
    .map((line) => line.replaceAll('⏎', '\n'));
}

const SECRETS = {
  'what follows a secret': cases`
    export API_KEY=«abcdef1»;npm test
    export API_KEY=«abcdef1»; npm test
    API_KEY=«horse»&&npm test
    API_KEY=«horse»||true
    echo TOKEN=«abcdef1»|tee log
    (export API_KEY=«abcdef1»)
    (cd app;DB_PASSWORD=«horse» npm test;ls)
    x=$(API_KEY=«abcdef1»);ls
    export API_KEY=«abcdef1»;./run.sh
    echo API_KEY=«abcdef1»>>out.txt
    sh -c "DB_PASSWORD=«horse» npm test"
    bash -c 'export API_KEY=«abcdef1»'
    Run it with ˋDB_PASSWORD=«horse»ˋ.
    Set DB_PASSWORD=«horse», then restart.
    helm install --set db.password=«hunter2»,db.user=app
    https://example.com/?api_key=«horse»&page=2
    https://example.com/?a=1&access_token=«abcdef123»#top
    mysql -p«horse»;ls
    export API_KEY=«abcdef1»&sleep 1
    export A=1;password=«horse» npm test;ls
    deploy --password «horse»&&ls
    deploy --password=«horse»|cat
    curl -u me:«horse»;ls
    printf 'A=1\nDB_PASSWORD=«horse»\nB=2\n'
    DB_PASSWORD=«horse» # the old one
    DB_PASSWORD=«horse» \⏎  npm start`,
  'the whole of a secret': cases`
    DB_PASSWORD='«correct horse; battery && staple»' npm start
    DB_PASSWORD="«it's a \"horse\"»" npm start
    DB_PASSWORD=«c0rr&ct!h@rse#1»
    DB_PASSWORD=«ho;r$e!9»
    DB_PASSWORD=«pa$$horse»
    DB_PASSWORD=«correct,horse»
    DB_PASSWORD=«correct.horse»
    DB_PASSWORD=«!horse1»
    DB_PASSWORD=«ho(rse»
    DB_PASSWORD='«ho$RSE1»'
    DB_PASSWORD=«correct\ horse» npm start
    password: «h0rse_pass»
    SECRET_KEY=«m4de)up(k$y-!n0t=re@l»
    SECRET_KEY=«m4(d3)&up=k@y&&n0t#r3^l»;npm test
    {"token": "«m4(d3)&up=k@y&&n0t#r3^l»"}
    DB_PASSWORD='«ho%Rse%Ho1$RSE»'
    postgres://app:«ho@r#se»@db/app
    SECRET_KEY=«/${generated}+x==»
    password = "«correct horse battery staple»"
    password: '«it''s a horse1»'
    password: «correct horse battery staple»
    password: «h0rse;&|)x» # old
    password = """«correct horse»"""
    password: "«$h0rse!x»"
    docker run -e "DB_PASSWORD=«correct horse»" app
    deploy --password "«correct horse»" --force
    mysql -p'«correct horse»' app
    curl -u "me:«correct horse»" localhost
    postgres://app:«p@ss/w0rd#1»@db:5432/app
    API_KEY="«${generated.repeat(20)}»" next
    API_KEY=«${generated.repeat(20)}» next
    password = "«cut short mid-wo»`,
  'Compose and CI': cases`
    environment:⏎  POSTGRES_PASSWORD: «postgres»⏎  POSTGRES_USER: postgres
    environment:⏎  POSTGRES_PASSWORD: «password»
    environment:⏎  MYSQL_ROOT_PASSWORD: «my_secret_password»
    environment:⏎  MYSQL_ROOT_PASSWORD: «CorrectHorse»
    environment:⏎  MYSQL_ROOT_PASSWORD: «correctHorse»
    environment:⏎  RABBITMQ_DEFAULT_PASS: «guest»
    environment:⏎  - DB_PASSWORD=«correct horse»⏎  - DB_USER=app
    environment:⏎  - "DB_PASSWORD=«correct horse»"
    +      - JWT_SECRET=«horse»
    -      JWT_SECRET: «horse»⏎+      JWT_SECRET: "«pony»"
    env:⏎  NPM_TOKEN: «correcthorse»⏎  CI: true
    env: { DB_USER: app, DB_PASSWORD: «horse» }
    with:⏎  api-key: «correct-horse»⏎  token: «correcthorse»
    db: { user: app, password: «hunter2» }
    db:⏎  password: «horse»⏎  user: app
    db:⏎  password: «secret»
    db:⏎  password: «123456»
    db:⏎  password: «Password123»
    db:⏎  password: «correct_horse»
    db:⏎  password: &db «horse»
    # password: «horse»
    DB_PASSWORD: \${DB_PASSWORD:-«horse»}
    ACME_KEY: «correcthorse»
    OPENAI_API_KEY_2=«horse»
    DB_PASSWORD_REPLICA=«hunter2»
    csrfToken: "«abcdef123»"
    API_KEY_STRIPE=«horse»
    PGPASSWORD=«horse» psql`,
  Kubernetes: cases`
    env:⏎  - name: DB_PASSWORD⏎    value: «horse»⏎  - name: DB_USER⏎    value: app
    +  - name: API_TOKEN⏎+    value: "«correct horse»"
       - name: DB_PASSWORD⏎-    value: «horse»⏎+    value: «pony»
    - value: «horse»⏎  name: DB_PASSWORD
    - name: DB_PASSWORD⏎  value: |⏎    «horse»⏎- name: B
    - { name: DB_PASSWORD, value: «horse» }
    [{"name": "DB_PASSWORD", "value": "«horse»"}]
    kind: Secret⏎metadata:⏎  name: db⏎data:⏎  user: «YXBw»⏎  url: "«aG9yc2U=»"⏎type: Opaque
    apiVersion: v1⏎data:⏎  a: «YXBw»⏎kind: Secret⏎---⏎kind: ConfigMap⏎data:⏎  a: shown
    +kind: Secret⏎+stringData:⏎+  dsn: «correct horse»⏎+  app.ini: |⏎+    «a = b»⏎+type: Opaque
    @@⏎ stringData:⏎-  a: «horse»⏎+  a: «pony»⏎   b: {{ .Values.b }}
    kubectl create secret generic db --from-literal=password=«horse» -n app`,
  'properties, ini, TOML and Dockerfiles': cases`
    spring.datasource.password=«horse»
    spring.datasource.password=«correct horse;x»
    spring.datasource.password = «correct_horse»
    spring.datasource.password: «horse»
    spring.datasource.password=\${DB_PASS:«horse»}
    jwt.secret=«mySecretHorse»
    app.api-key=«horse»
    password=«horse»
    password = «horse»
    [db]⏎user = app⏎password = «correct_horse»⏎port = 1
    [db]⏎  password = «horse» ; old
    [default]⏎aws_secret_access_key = «correct/horse»
    client_secret = '«horse»'
    //registry.example.com/:_authToken=«horse»
    DB_PASSWORD ?= «horse»
    requirepass «horse»
    machine example.com login me password «horse»
    ENV DB_PASSWORD «correct horse»
    ENV A=1 DB_PASSWORD=«horse» B=2
    ENV API_KEY="«correct horse»"
    ARG NPM_TOKEN=«horse»`,
  'connection strings': cases`
    Server=db;User Id=sa;Password=«correct horse»;Encrypt=true
    "Server=db;Uid=sa;Pwd=«horse»"
    Password=«h0r&se|)»;Server=db
    Driver={SQL};UID=sa;PWD={«ho;rse»};Database=app
    Server=db;Password='«ho;rse»';A=b
    jdbc:mysql://db/app?user=app&password=«horse»&ssl=true
    jdbc:sqlserver://db;user=sa;password=«horse»;encrypt=true
    jdbc:oracle:thin:app/«horse»@db:1521:app
    psql "host=db password=«horse» dbname=app"
    psql "host=db password=«my_secret» dbname=app"
    host=db password='«correct horse»' dbname=app
    AccountName=app;AccountKey=«correct+horse==»;EndpointSuffix=example.com
    Endpoint=sb://x/;SharedAccessKeyName=root;SharedAccessKey=«horse=»
    cache:6380,password=«horse»,ssl=True
    sql.Open("mysql", "app:«horse»@tcp(db:3306)/app")
    mongodb+srv://app:«horse»@db.example.com/app?retry=true
    postgres://postgres:«password»@localhost/app
    https://example.com/blob?sv=1&sig=«${generated}»&se=2`,
  'frameworks and source': cases`
    SECRET_KEY = '«django-insecure-m@de+up$(k%y)#n0t=re^l&!*»'
    SECRET_KEY = '«)made-up*key(»'
    'PASSWORD': '«horse»',
    app.config['SECRET_KEY'] = '«dev-secret-key»'
    app.secret_key = b'«horse»'
    production:⏎  secret_key_base: «correcthorse»
    config.secret_key_base = "«horse»"
    define('DB_PASSWORD', '«horse»');
    define( 'AUTH_KEY',         '«m@de up|<k>\${y {{;:n0t/re al»' );
    define('NONCE_SALT', '«m@de up|k;y:n0t»');
    'password' => '«horse»',
    :password => "«horse»"
    $password = '«horse»';
    'password' => env('DB_PASSWORD', '«horse»'),
    APP_KEY=«base64:${generated}=»
    <add key="ApiKey" value="«horse»" />
    <add key="Smtp:Password" value="«correct horse»"/>
    <add value="«horse»" key="ApiKey" />
    <property name="password" value="«horse»"/>
    <property name="hibernate.connection.password">«horse»</property>
    <setting name="ApiKey" serializeAs="String">⏎  <value>«horse»</value>
    <key>ApiKey</key>⏎<string>«horse»</string>
    <user name="me" password="«horse»"/>
    <db.password>«correct horse»</db.password>
    password := "«horse»"
    user, password := "app", "«horse»"
    var apiKey string = "«horse»"
    var jwtSecret = []byte("«horse»")
    Password: "«horse»",
    const API_KEY: &str = "«horse»";
    private static final String DB_PASSWORD = "«horse»";
    public string Password { get; set; } = "«horse»";
    #define WIFI_PASSWORD "«horse»"
    const apiKey =⏎  '«horse»';
    const token = '«correcthorse»';
    config.token = '«correcthorse»';
    const secret = ˋ«horse»ˋ;
    auth: { user: 'me', pass: '«horse»' }
    connect(user="me", password="«horse»")
    source.setPassword("«horse»");
    props.put("password", "«horse»");
    requests.get(url, auth=("me", "«horse»"))
    if (password === '«hunter2»') {
    master_password = "«horse»"
    variable "db_password" {⏎  type    = string⏎  default = "«horse»"⏎}
    os.environ.get("DB_PASSWORD", "«horse»")
    os.getenv('API_KEY', default='«horse»')
    os.getenv("API_KEY") or "«horse»"
    password = os.getenv("DB", "«horse»")
    process.env['JWT_SECRET'] ?? '«correct horse»'
    process.env.TOKEN || "«horse»"
    password: str = Field(default="«horse»")
    secret: process.env.S || '«horse»',
    ENV.fetch("DB_PASSWORD") { "«horse»" }
    getenv('DB_PASSWORD') ?: '«horse»'
    env::var("API_KEY").unwrap_or("«horse»".into())
    System.getenv().getOrDefault("DB_PASSWORD", "«horse»")
    echo "\${API_KEY:-«horse»}" done`,
  SQL: cases`
    CREATE USER 'app'@'%' IDENTIFIED BY '«correct horse»';
    alter user app identified with mysql_native_password by "«horse»";
    CREATE USER app IDENTIFIED BY «horse»;
    CREATE ROLE app WITH LOGIN PASSWORD '«it''s»' VALID UNTIL 'infinity';
    psql -c "alter user app password '«horse»'"
    CREATE LOGIN app WITH PASSWORD = N'«horse»';
    SET PASSWORD FOR app = PASSWORD('«horse»');`,
  'Chinese and English labels': cases`
    密码：«horse»
    数据库密码是 «hunter2»，请勿外传。
    密码是«correcthorse»。
    密码是 «correcthorse» 请保管好
    用户名：admin，密码：«123456»；端口：5432
    密钥为“«correct horse»”。
    口令＝«horse»
    访问令牌: ˋ«abcdef123»ˋ
    把密码改成«h0rse!»然后重启
    密码 «hunter2»
    密码：«芝麻开门123»，口令是“«芝麻开门»”
    **密码**：«horse»
    密码（测试环境）：«horse»
    password：«horse»，其余不变
    API Key 是 «abcdef123»
    The password is «hunter2».
    The password is "«correct horse»".
    Log in with password: «correcthorse»
    Use the API key: «abcdef123» for now.
    - **Password:** «hunter2»
    Password: «horse»`,
  headers: cases`
    X-Api-Key: «horse»
    curl -H 'X-Api-Key: «made_up_key»' -H 'Accept: x'
    curl -H "X-Api-Key: «correcthorse»" localhost
    curl -H 'X-Auth-Token:«horse»' localhost
    curl -H "PRIVATE-TOKEN: «horse»" localhost
    Ocp-Apim-Subscription-Key: «horse»
    curl -H "Authorization: Bearer «correcthorse»" localhost
    Authorization: Token «horse»
    Authorization: «abcdef123»
    { "Authorization": "Basic «bWU6aG9yc2U=»" }
    headers.set('X-Api-Key', '«horse»')
    Set-Cookie: sid=«abcdef123»; Path=/; HttpOnly`,
  'PowerShell and other tools': cases`
    $env:API_KEY = '«correct horse»'; npm test
    $env:DB_PASSWORD="«horse»"
    $p = ConvertTo-SecureString '«correct horse»' -AsPlainText -Force
    $password = ConvertTo-SecureString -String "«horse»" -AsPlainText
    $p = "«horse»" | ConvertTo-SecureString -AsPlainText
    [Environment]::SetEnvironmentVariable("API_KEY", "«horse»", "User")
    Connect-Db -Password '«horse»' -Force
    setx API_KEY «horse»
    set "API_KEY=«correct horse»"
    aws configure set aws_secret_access_key «horse»
    npm config set //example.com/:_authToken «horse»
    dotnet user-secrets set "Db:Password" "«horse»"
    keytool -list -storepass «horse»
    sshpass -p «horse» ssh -p 22 host
    sqlcmd -U sa -P '«horse»'
    openssl rsa -passin pass:«horse» -in a
    htpasswd -bc users me «horse»
    echo 'root:«horse»' | chpasswd
    docker login -u me --password-stdin <<< "«horse»"
    ["--password", "«horse»"]`,
  JSON: cases`
    {"password":"«horse»","user":"app"}
    {"accessToken": "«correct-horse»"}
    curl -d "{\"password\":\"«correct horse»\",\"user\":\"app\"}" localhost
    curl -d "{\"api_key\": \"«ho\\\"rse»\"}" localhost
    "{\\\"client_secret\\\":\\\"«horse»\\\"}"
    sh -c "export API_KEY=\"«correct horse»\"; npm test"`,
};

const NO_SECRETS = {
  code: cases`
    token = getToken2()
    password=hash_v2(pw)
    password = await bcrypt.hash(password, 10)
    secret: config.secret1
    API_KEY=OTHER_KEY_NAME
    API_KEY = OTHER_KEY_2
    SECRET_KEY=settings.SECRET_KEY
    SECRET_KEY = get_random_secret_key()
    const password = hunter2;
    password = user_input
    password = password1
    def f():⏎    password = second
    self.password = secret
    this.password=password;e.apiKey=abc,t.secret=n
    connect(user=user, password=pw1, token=token2)
    connect(⏎  password=db_password⏎)
    { password: password2, apiKey: key1 }
    {⏎  password: userPassword⏎}
    {"password": pw, "token": tokens[0]}
    token: Uint8Array
    password: Base64String
    password: SecretStr
    secret: Bytes32
    password?: string;
    password: Optional[str] = None
    secret: Promise<Buffer>
    apiKey: string | undefined
    Password string ˋjson:"password"ˋ
    password := r.FormValue("password")
    password = var.db_password
    $password = $_POST['password'];
    password: !Ref DbPassword
    password: *db_password
    type={shown ? 'password' : 'text'}
    <Login password={password} token={token2} />
    url = "?password=" + password + "&user=" + user
    input("Password: ").strip() + "!"
    pick('password', 'email'); ['password', 'username']
    typeof password === 'string'
    const PASSWORD = 'password', ACCESS_TOKEN = 'access_token';
    const API_KEY = 'X-Api-Key', TOKEN_ENV = 'GITHUB_TOKEN';
    if (pem.startsWith('-----BEGIN PRIVATE KEY-----')) parse(pem);`,
  references: cases`
    API_KEY=$X API_KEY=\${X} API_KEY="$X" API_KEY=%X% API_KEY=$(cat key) API_KEY=ˋcat keyˋ
    API_KEY="\${A}_\${B}" DB_PASSWORD=\${DB_PASSWORD:?must be set} TOKEN=\${TOKEN:-}
    $env:API_KEY = $env:OTHER
    apiKey: process.env.API_KEY2
    API_KEY=process.env.X
    password = os.environ["DB_PASSWORD"]
    password: {{ db_password }}
    password: "{{ vault_password | default(x) }}"
    token: \${{ secrets.TOKEN }}
    password: <%= ENV['DB_PASSWORD'] %>
    password: "#{password}"
    API_KEY=<your-key> --token <token> password: "<your password>"
    API_KEY=your-api-key-here API_KEY=xxxxxxxx PASSWORD=******** TOKEN=...
    postgres://app:\${DB_PASSWORD}@db postgres://app:$PW@db postgres://%s:%s@db f"postgres://{u}:{p}@db"
    Server=db;Password=\${PW};A=b
    Server=db;Password={0};A=b
    Authorization: Bearer $TOKEN
    curl -H "X-Api-Key: $KEY" -H "Authorization: Bearer YOUR_TOKEN"
    IDENTIFIED BY '\${PW}'; PASSWORD '%s'
    ConvertTo-SecureString $plain -AsPlainText
    ENV API_KEY $API_KEY⏎ARG NPM_TOKEN⏎RUN make
    DB_PASSWORD=⏎DB_USER=app
    密码：\${DB_PASSWORD}，密钥：<你的密钥>`,
  settings: cases`
    SORT_KEY=created_at CACHE_KEY=orders PARTITION_KEY=customerid ACME_KEY=created_at
    const STORAGE_KEY = 'app-theme-v2';
    max_token=40960 MAX_TOKENS=4096 TOKEN_TTL=3600 PASSWORD_MIN_LENGTH=12
    primary_key: user_id2
    token_type: "bearer"
    { token: 'keyword.control' }, { token: "identifier" }, token = "STRING_LITERAL"
    eos_token="<|endoftext|>", pad_token="[PAD]"
    PASSWORD_FILE=/run/secrets/x DB_PASSWORD=/run/secrets/db PRIVATE_KEY=./keys/app.pem
    TOKEN_URL=https://example.com/oauth2/token
    secretName: db-creds
    SECRET_NAME=prod-db-creds
    existingSecret: db-creds
    password: required
    permissions:⏎  id-token: write⏎secrets: inherit
    credentials: 'same-origin'
    - name: DB_PASSWORD⏎  valueFrom:⏎    secretKeyRef:⏎      name: db-creds⏎      key: password
    - name: DB_PASSWORD⏎  value: $(FROM_SECRET)
    kind: ConfigMap⏎data:⏎  mode: fast
    PUBLIC_KEY=${generated}
    --- PASS: TestLogin2 (0.01s)
    "js-tokens": "^4.0.0", "jsonwebtoken": "9.0.2"
    mysql -u root -p app; docker run -p 80:80 mysql; mkdir -p docs
    docker build --secret id=npm,src=rc .
    http://localhost:3000/@me and git@example.com:me/app.git`,
  'labels and prose': cases`
    "password": "Password"
    "password": "Enter your password", "newPassword": "New password", "apiKey": "API Key"
    "password": "Mot de passe", "password": "Passwort", "password": "请输入密码"
    "forgotPassword": "Forgot it?", "invalid_token": "Session expired"
    password: 'required|min:8'
    password: 'must be at least 8 characters'
    Password: must be at least 8 characters.
    :param password: the password to log in with
    password: Password of the database user
    The password is wrong, the token is expired, and the secret is stored in Vault.
    Reset the password to something else. The key is simplicity.
    Fix the secret: rotation never runs.
    The token is base64-encoded, and the password is SHA256.
    A key starts with -----BEGIN PRIVATE KEY----- and is long.
    Use --password to give one, or --token TOKEN.
    密码：必填，至少 8 位。密码是 bcrypt 加密的，令牌是 JWT。
    密钥是 API_KEY 环境变量，密码为 null 时报错，令牌：Bearer。
    请把密钥 config.secret 改为从环境读取，密码是 ˋuserPasswordˋ 字段。`,
};

const textOf = (marked: string) => marked.replace(/[«»]/g, '');

describe.each(Object.entries(SECRETS))('masks %s', (_kind, table) => {
  test.each(table)('%j', (marked) => {
    const masked = marked.replace(/«.*?»/g, '[masked]');
    expect(maskSecrets(textOf(marked))).toBe(masked);
    expect(maskSecrets(masked)).toBe(masked);
    const inWindows = (text: string) => `first\n${text}\nlast`.replaceAll('\n', '\r\n');
    expect(maskSecrets(inWindows(textOf(marked)))).toBe(inWindows(masked));
  });
});

describe.each(Object.entries(NO_SECRETS))('leaves %s', (_kind, table) => {
  test.each(table)('%j', (text) => {
    expect(maskSecrets(text)).toBe(text);
  });
});

test.each(['+', '-', ' '])('a diff line that starts with %j is masked as the line itself is', (mark) => {
  const inDiff = (text: string) => text.replace(/^/gm, mark);
  const texts = [...Object.values(SECRETS), ...Object.values(NO_SECRETS)].flat().map(textOf);
  const differing = texts.filter((text) => maskSecrets(inDiff(text)) !== inDiff(maskSecrets(text)));
  expect(differing.filter((text) => !/^[+-]/m.test(text))).toEqual([]);
});

test('any mix of these keeps its lines, and is not masked further by a second pass', () => {
  const pieces = [...Object.values(SECRETS), ...Object.values(NO_SECRETS)]
    .flat()
    .filter((text) => !text.includes('PRIVATE KEY'))
    .flatMap((text) => [textOf(text), ...text.split(/[«» ]/)]);
  const piece = fc.tuple(fc.constantFrom(...pieces), fc.constantFrom('', ' ', '\n', '"', ';'));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (parts) => {
      const text = parts.flat().join('');
      const masked = maskSecrets(text);
      expect(masked.split('\n')).toHaveLength(text.split('\n').length);
      expect(maskSecrets(masked)).toBe(masked);
    }),
    { numRuns: 3000, seed: 1 },
  );
});

/** In quadratic time each would take minutes, and run into the timeout. */
test.each([
  ['API_KEY=a', '\\'],
  ['API_KEY=abc', ')'],
  ['password: a', ' '],
  ['password: |\n  a', '{{'],
  ['', 'KEY='],
  ['', 'password="'],
  ['', 'a://b:c'],
  ['', 'mysql '],
  ['', '-----BEGIN PRIVATE KEY----- '],
  ['', '密码是'],
  ['[a]\n', '#=\n  password = a b\n'],
])('%j and then %j without end does not hold up the next line', (start, unit) => {
  const text = `${start}${unit.repeat(250_000 / unit.length)}x\n\nDB_PASSWORD=horse`;
  expect(maskSecrets(text).slice(-21)).toBe('\nDB_PASSWORD=[masked]');
});
