package dev.lastro.models.hub;

import dev.lastro.models.ModelSpec.Source.Hub;
import dev.lastro.models.ModelSpec.Source.PinnedFile;
import dev.lastro.models.remote.EnvironmentProxy;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The two requests that fetching a model needs. It uses the JDK's older client, which can time out a stalled body. */
record HubClient(HubSettings settings) {

    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int STALL_TIMEOUT_MILLIS = 60_000;
    private static final int MAX_REDIRECTS = 5;
    private static final int MAX_LISTING_BYTES = 4 << 20;

    /** A file's bytes from {@code offset} on, which is 0 if the server cannot resume. */
    record Transfer(InputStream body, long offset) {}

    /** The hub answered, and has not got it or will not give it. */
    static final class RefusedException extends IOException {

        private static final long serialVersionUID = 1L;

        RefusedException(String message) {
            super(message);
        }
    }

    /** The files of a repository, with the checksums that the hub states. */
    List<PinnedFile> files(Hub source) throws IOException {
        String path = "/api/models/%s/tree/%s?recursive=true".formatted(source.repository(), source.revision());
        try (InputStream body = get(path, 0).getInputStream()) {
            return JsonMapper.shared()
                    .readTree(body.readNBytes(MAX_LISTING_BYTES))
                    .valueStream()
                    .map(entry -> new PinnedFile(
                            entry.path("path").asString(),
                            entry.path("size").asLong(),
                            (entry.has("lfs") ? entry.path("lfs") : entry)
                                    .path("oid")
                                    .asString()))
                    .toList();
        } catch (JacksonException e) {
            throw new IOException("its list of files is not JSON");
        }
    }

    Transfer open(Hub source, String file, long offset) throws IOException {
        HttpURLConnection reply =
                get("/%s/resolve/%s/%s".formatted(source.repository(), source.revision(), file), offset);
        return new Transfer(
                reply.getInputStream(), reply.getResponseCode() == HttpURLConnection.HTTP_PARTIAL ? offset : 0);
    }

    /** Follows redirects itself, so that the token goes to the hub alone and not to the storage behind it. */
    private HttpURLConnection get(String path, long offset) throws IOException {
        URI hub = URI.create(settings.url() + path);
        URI target = hub;
        for (int redirects = 0;
                redirects <= MAX_REDIRECTS && String.valueOf(target.getScheme()).matches("https?");
                redirects++) {
            boolean isHub = target.getScheme().equals(hub.getScheme())
                    && hub.getAuthority().equals(target.getAuthority());
            HttpURLConnection request = request(target, offset, isHub);
            int status = request.getResponseCode();
            String location = request.getHeaderField("Location");
            if (status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL) {
                return request;
            }
            request.disconnect();
            if (status >= HttpURLConnection.HTTP_UNAUTHORIZED && status <= HttpURLConnection.HTTP_NOT_FOUND) {
                throw new RefusedException("it answered HTTP " + status);
            }
            if (location == null) {
                throw new IOException("it answered HTTP " + status);
            }
            target = target.resolve(location);
        }
        throw new IOException("its redirects lead nowhere");
    }

    private HttpURLConnection request(URI target, long offset, boolean withToken) throws IOException {
        HttpURLConnection request = (HttpURLConnection) target.toURL()
                .openConnection(
                        new EnvironmentProxy(System.getenv()).select(target).getFirst());
        request.setInstanceFollowRedirects(false);
        request.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
        request.setReadTimeout(STALL_TIMEOUT_MILLIS);
        if (offset > 0) {
            request.setRequestProperty("Range", "bytes=" + offset + "-");
        }
        if (withToken && !settings.token().isEmpty()) {
            request.setRequestProperty("Authorization", "Bearer " + settings.token());
        }
        return request;
    }
}
