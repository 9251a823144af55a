/** dsh supplies this package to a plugin at run time. */
declare module '@deepseek-ai/dsh-llm' {
  export class LlmAdapter {}
}
