// Speech, images and transcription, through `generateSpeech`, `generateImage` and `transcribe`.

import { Unsupported } from "./ai_sdk_errors.mjs";

// Older versions of `ai` have these functions under a prefix.
const functionOf = (ai, name) => ai[name] ?? ai[`experimental_${name}`];

/** The event for a file that the SDK gives. */
export const fileEvent = (type, file) => ({ type, dataBase64: file.base64, mime: file.mediaType });

/**
 * For each command: its feature, the provider's method for its model, its path on `openai-chat`, and a request to
 * probe with. That request's body must hold `mark`, since Together and Mistral have other APIs at these paths.
 * `run` emits its events, and returns the last one or its result.
 */
export const MEDIA = {
  speech: {
    feature: "speech",
    method: "speechModel",
    path: "/v1/audio/speech",
    sample: { input: "Hello", voice: "alloy" },
    mark: '"voice":"alloy"',
    async run(ai, common, { input, voice, format }, emit) {
      const { audio } = await functionOf(ai, "generateSpeech")({ ...common, text: input, voice, outputFormat: format });
      emit(fileEvent("audio", audio));
      return { type: "done", finish: "stop" };
    },
  },
  image: {
    feature: "image",
    method: "imageModel",
    path: "/v1/images/generations",
    sample: { prompt: "A cat", width: 256, height: 256 },
    mark: '"size":"256x256"',
    async run(ai, common, { prompt, width, height, count }, emit) {
      const size = width && `${width}x${height}`;
      const { images, usage } = await functionOf(ai, "generateImage")({ ...common, prompt, size, n: count });
      for (const image of images) emit(fileEvent("image", image));
      const { inputTokens, outputTokens = 0 } = usage ?? {};
      return {
        type: "done",
        finish: "stop",
        usage: inputTokens === undefined ? undefined : { inputTokens, outputTokens },
      };
    },
  },
  transcribe: {
    feature: "transcription",
    method: "transcriptionModel",
    path: "/v1/audio/transcriptions",
    sample: { audioBase64: "AAAA" },
    mark: 'name="file"',
    async run(ai, common, { audioBase64, language }) {
      const provider = common.model.provider.split(".")[0];
      if (language && !["openai", "azure", "groq"].includes(provider))
        throw new Unsupported("`language` to this provider");
      const providerOptions = language && { [provider]: { language } };
      const heard = await functionOf(
        ai,
        "transcribe",
      )({ ...common, audio: Buffer.from(audioBase64, "base64"), providerOptions });
      return { text: heard.text, language: heard.language };
    },
  },
};
