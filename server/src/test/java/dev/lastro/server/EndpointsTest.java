package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Whatever is mapped, by Lastro or by a library, needs a key unless it is declared open here. */
class EndpointsTest {

    private static final Pattern OPEN = Pattern.compile("GET /(healthz|ready|console|docs|swagger-ui)\\b.*");

    private final Stack stack = Shared.stack();

    @Test
    void everyMappedEndpointThatIsNotDeclaredOpenRefusesARequestWithoutAKey() {
        List<String> endpoints = stack.api().context().getBeansOfType(HandlerMapping.class).values().stream()
                .flatMap(EndpointsTest::endpointsOf)
                .toList();

        assertThat(endpoints).contains("GET /v1/status", "GET /error", "GET /docs/openapi.json");
        assertThat(endpoints).filteredOn(OPEN.asMatchPredicate().negate()).allSatisfy(endpoint -> {
            String[] parts = endpoint.replaceAll("\\{[^}]*}|\\*+", "x").split(" ", -1);
            stack.client(null).send(parts[0], parts[1], null).expect(401);
        });
    }

    @Test
    void anEndpointThatIsAddedLaterIsClosedToAllButAdmins() throws NoSuchMethodException {
        RequestMappingHandlerMapping mappings =
                stack.api().context().getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class);
        RequestMappingInfo added = RequestMappingInfo.paths("/brought-by-a-library")
                .options(mappings.getBuilderConfiguration())
                .build();
        mappings.registerMapping(added, new Library(), Library.class.getMethod("serve"));
        try {
            stack.client(null).get("/brought-by-a-library").expect(401);
            stack.client(null).get("/console/../brought-by-a-library").expect(401);
            stack.newTenant().get("/brought-by-a-library").expect(403);
            stack.admin().get("/brought-by-a-library").expect(200);
        } finally {
            mappings.unregisterMapping(added);
        }
    }

    public static final class Library {

        public ResponseEntity<String> serve() {
            return ResponseEntity.ok("secret");
        }
    }

    private static Stream<String> endpointsOf(HandlerMapping mapping) {
        return switch (mapping) {
            case RequestMappingHandlerMapping routes ->
                routes.getHandlerMethods().keySet().stream().flatMap(EndpointsTest::endpointsOf);
            case AbstractUrlHandlerMapping files ->
                files.getHandlerMap().keySet().stream().map(path -> "GET " + path);
            default -> Stream.empty();
        };
    }

    private static Stream<String> endpointsOf(RequestMappingInfo route) {
        Set<RequestMethod> methods = route.getMethodsCondition().getMethods();
        return (methods.isEmpty() ? Set.of(RequestMethod.GET) : methods)
                .stream().flatMap(method -> route.getPatternValues().stream().map(path -> method + " " + path));
    }
}
