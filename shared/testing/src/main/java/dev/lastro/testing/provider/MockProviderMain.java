package dev.lastro.testing.provider;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The mock provider as a process, which {@code lastro start provider} runs for drills. */
public final class MockProviderMain {
    /** About what a hosted model takes, so that a backlog does not vanish before it can be seen. */
    private static final Duration LATENCY = Duration.ofMillis(200);

    private static final Duration CALLS_KEPT = Duration.ofMinutes(1);
    private static final Pattern BEST_PASSAGE = Pattern.compile("<passage id=\"1\">([^<]*)</passage>");
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?]+(\\s|$)");

    private MockProviderMain() {}

    /** Serves on the loopback port that its argument names, until the process is stopped. */
    public static void main(String[] args) throws InterruptedException {
        try (MockProvider provider = MockProvider.start(Integer.parseInt(args[0]))) {
            provider.delay(LATENCY);
            provider.chatBy(MockProviderMain::quote);
            while (true) {
                Thread.sleep(CALLS_KEPT);
                provider.forgetCalls();
            }
        }
    }

    /** Cites a sentence of the best passage, from its last line, since a title and a heading may come first. */
    public static ChatReply quote(Call call) {
        Matcher passage = BEST_PASSAGE.matcher(call.inputs().getLast());
        if (!passage.find()) {
            return ChatReply.saying("NO_ANSWER");
        }
        String text = passage.group(1).strip();
        String lastLine = text.substring(text.lastIndexOf('\n') + 1);
        return ChatReply.saying(SENTENCE_END.split(lastLine, 2)[0] + " [1].");
    }
}
