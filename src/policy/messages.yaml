messages:
  allowed:
    en: No rule objects to this call.
    zh: 没有规则反对这次调用。
  not-held-by-guest:
    en: A guest started this run, and guests may not use {op} on {target}.
    zh: 这次运行由访客发起，而访客无权对 {target} 执行 {op}。
  not-held-by-unknown:
    en: The guard cannot tell who started this run, so it asks before {op} on {target}.
    zh: 防护无法确定这次运行由谁发起，因此在对 {target} 执行 {op} 之前先询问。
  too-large:
    en: The call is past the limit on {limit}, so the guard did not read it.
    zh: 这次调用超出了 {limit} 的限制，防护没有读取它。
  granted:
    en: An earlier "allow always" covers {target}.
    zh: 先前的“始终允许”涵盖了 {target}。
  excepted:
    en: An exception in your packs covers {target}.
    zh: 你的策略包中的例外涵盖了 {target}。
  unevaluated:
    en: The guard cannot tell what {target} stands for, and it matters here.
    zh: 防护无法确定 {target} 指的是什么，而这一点在此处很关键。
  guard-fault:
    en: "The guard failed while judging this call: {error}"
    zh: 防护在判断这次调用时出错：{error}
  unrecorded:
    en: "The guard cannot write its record, so this call would leave no trace: {error}"
    zh: 防护无法写入记录，这次调用将不会留下痕迹：{error}
  llm-advice:
    en: "The model {model} advises against it: {advice}"
    zh: 模型 {model} 不建议执行：{advice}
