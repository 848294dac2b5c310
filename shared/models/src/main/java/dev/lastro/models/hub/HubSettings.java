package dev.lastro.models.hub;

/**
 * The settings under {@code lastro.hub}.
 *
 * @param url the hub, or a mirror of it
 * @param token for private repositories; empty for none
 */
public record HubSettings(String url, String cache, String token) {

    public HubSettings {
        if (!url.matches("https?://[^\\s@?#]+")) {
            throw new IllegalArgumentException("lastro.hub.url must be an http or https address with no user or query");
        }
        url = url.replaceFirst("/+$", "");
        token = token.strip();
    }

    /** Leaves out the token. */
    @Override
    public String toString() {
        return "HubSettings[" + url + "]";
    }
}
