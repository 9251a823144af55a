/** Alerts, their webhooks, and what `doctor` says of them. */
export const ALERTS = {
  Alerts: '告警',
  'Alerts…': '告警…',
  Webhooks: 'Webhook 列表',
  Feishu: '飞书',
  DingTalk: '钉钉',
  Remove: '移除',
  'Alerts are not getting through': '告警未能送达',
  'While the dashboard runs, it tells these webhooks when a Team needs you or has finished.':
    '仪表盘运行期间，团队需要你处理或已完成时，会通知这些 Webhook。',
  'Alerts are in {language}, and link to {origin}.': '告警语言为 {language}，链接指向 {origin}。',
  'Use this page’s language and address': '改用本页面的语言和地址',
  'with a signature': '带签名',
  'Send a test': '发送测试',
  'Remove this webhook? Its address is not kept.': '要移除此 Webhook 吗？其地址不会保留。',
  'Nothing has been sent yet.': '尚未发送任何消息。',
  'Failed at {when}. {cause}': '{when} 发送失败。{cause}',
  'Delivered at {when}.': '{when} 已送达。',
  'A new webhook’s format': '新 Webhook 的格式',
  'Webhook address': 'Webhook 地址',
  'It is kept as a secret, and is not shown again.': '地址将保密存放，不会再次显示。',
  'Signing secret (optional)': '签名密钥（可选）',
  'It signs each message as Standard Webhooks. Copy it to the receiver before you add this.':
    '用于按 Standard Webhooks 规范为每条消息签名。添加前请先将它复制到接收方。',
  'From the bot’s security settings. If the bot asks for a keyword, use “dsh”.':
    '见机器人的安全设置。如果机器人要求关键词，请使用“dsh”。',
  'Make a secret': '生成密钥',
  'Add the webhook': '添加 Webhook',
  'Enter an address that starts with https://, or with http:// for this machine.':
    '请输入以 https:// 开头的地址；本机地址可用 http://。',
  'The address cannot hold a user name or a password.': '地址中不能包含用户名或密码。',
  'What follows whsec_ must be Base64.': 'whsec_ 之后的内容必须是 Base64。',
  '{cause} [{code}]': '{cause}[{code}]',
  'It cannot be reached. Check the address and the network.': '无法连接。请检查地址和网络。',
  'It did not answer in time.': '对方未及时响应。',
  'It redirects, and alerts do not follow. Give the final address.':
    '该地址会重定向，而告警不跟随重定向。请填写最终地址。',
  'It says that it is gone, so alerts to it have stopped until a test gets through.':
    '对方表示该地址已失效，因此已停止向它发送告警，直到测试成功。',
  'It has had too many messages, and asks for a pause.': '消息过多，对方要求暂停发送。',
  'It refused the signature. Check the secret and this machine’s clock.':
    '签名被拒绝。请检查密钥和本机时钟。',
  'It wants a keyword. Add “dsh” to the bot’s keywords.': '对方要求关键词。请将“dsh”加入机器人的关键词。',
  'It does not allow this machine’s IP address.': '本机的 IP 地址不在对方的白名单中。',
  'The bot’s security settings refused it. Check the secret, the keyword “dsh” and the allowed IPs.':
    '消息未通过机器人的安全设置。请检查密钥、关键词“dsh”和 IP 白名单。',
  'It refused the message.': '对方拒绝了该消息。',
  'Its answer is not one that this service gives. Check the address and the format.':
    '收到的响应不符合该服务的格式。请检查地址和格式。',
  '{path} is unreadable, damaged or from a later version, so no alert is sent.':
    '{path} 无法读取、已损坏或来自更新的版本，因此不会发送告警。',
  'dsh Team dashboard: this is a test. Alerts will arrive here.':
    'dsh 团队仪表盘：这是一条测试消息。告警将发送到这里。',
  'dsh Team dashboard: {count, plural, one {# alert} other {# alerts}}': 'dsh 团队仪表盘：{count} 条告警',
  'Webhook {number} ({format})': 'Webhook {number}（{format}）',
  '{name} has been sent nothing yet.': '尚未向 {name} 发送任何消息。',
  '{name} is failing. {cause}': '{name} 发送失败。{cause}',
  '{name} did not take an earlier alert. {cause}': '{name} 未接收此前的一条告警。{cause}',
  '{name} took its last message.': '{name} 已接收最近一条消息。',
  'Open Alerts in the page’s header menu, mend the webhook and send a test.':
    '请在页面顶部菜单中打开“告警”，修正该 Webhook 并发送测试。',
};
