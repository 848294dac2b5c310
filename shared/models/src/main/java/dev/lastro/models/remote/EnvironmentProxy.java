package dev.lastro.models.remote;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Obeys {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, which Java does not read. Without them, Java's own settings hold. */
public final class EnvironmentProxy extends ProxySelector {

    private static final int USUAL_PORT = 80;
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

    private final Map<String, String> environment;

    public EnvironmentProxy(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public List<Proxy> select(URI target) {
        String address = variable(target.getScheme() + "_proxy");
        if (address.isEmpty()) {
            return ProxySelector.getDefault().select(target);
        }
        if (isExempt(String.valueOf(target.getHost()).toLowerCase(Locale.ROOT))) {
            return List.of(Proxy.NO_PROXY);
        }
        URI proxy = URI.create(address.contains("://") ? address : "http://" + address);
        return List.of(new Proxy(
                Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(
                        proxy.getHost(), proxy.getPort() < 0 ? USUAL_PORT : proxy.getPort())));
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException failure) {}

    private boolean isExempt(String host) {
        return LOOPBACK.matcher(host).matches()
                || Stream.of(variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+"))
                        .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                        .anyMatch(domain -> domain.equals("*") || host.equals(domain) || host.endsWith("." + domain));
    }

    private String variable(String name) {
        return environment
                .getOrDefault(
                        name.toLowerCase(Locale.ROOT), environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
                .strip();
    }
}
