package dev.lastro.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Turns a refusal into the server's reason, followed by what a user of the CLI can do about it. */
final class ProblemReader {

    private static final Pattern SECONDS = Pattern.compile("\\d{1,9}");

    private ProblemReader() {}

    static ApiException explain(HttpResponse<byte[]> response, String keyName) {
        int status = response.statusCode();
        JsonNode problem = problemOf(response);
        Duration retryAfter = response.headers()
                .firstValue("Retry-After")
                .filter(SECONDS.asMatchPredicate())
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(Duration.ZERO);
        String code = problem.path("code").asString("");
        String detail =
                problem.path("detail").asString("The request was refused").replaceFirst("\\.$", "");
        String message = code.isEmpty()
                ? "HTTP " + status + " from " + response.uri().getAuthority()
                        + ", and not in Lastro's words. Check LASTRO_URL and any proxy on the way."
                : detail + " (" + code + ")." + advice(status, detail, keyName, retryAfter);
        return new ApiException(message, status, code, retryAfter);
    }

    private static String advice(int status, String detail, String keyName, Duration retryAfter) {
        return switch (status) {
            case 400 -> detail.contains("Lastro-Tenant") ? " Name the tenant with --tenant." : "";
            case 401 -> " Check " + keyName + ".";
            case 403 -> " Set " + keyName + " to a key that may do this; `lastro keys create` makes one.";
            case 429, 503 -> retryAfter.isZero() ? "" : " Try again in " + retryAfter.toSeconds() + " s.";
            case 500 -> " The server's log has the cause.";
            default -> "";
        };
    }

    private static JsonNode problemOf(HttpResponse<byte[]> response) {
        try {
            return JsonTrees.parse(new String(response.body(), UTF_8));
        } catch (JacksonException e) {
            return JsonTrees.object();
        }
    }
}
