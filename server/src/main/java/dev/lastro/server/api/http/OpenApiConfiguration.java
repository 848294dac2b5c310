package dev.lastro.server.api.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.lastro.client.model.JsonObject;
import dev.lastro.server.api.access.Caller;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.Map;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.databind.JsonNode;

@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {

    @Bean
    OpenAPI openApi() {
        SpringDocUtils.getConfig()
                .addRequestWrapperToIgnore(Caller.class)
                .replaceWithClass(JsonNode.class, Map.class)
                .replaceWithClass(JsonObject.class, Map.class);
        SecurityScheme bearer =
                new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer");
        return new OpenAPI()
                .info(new Info()
                        .title("Lastro")
                        .version("1")
                        .description(
                                "Errors are RFC 9457 problem documents with a stable `code`. A key for every tenant"
                                        + " names one in the `Lastro-Tenant` header."))
                .components(new Components().addSecuritySchemes("key", bearer))
                .addSecurityItem(new SecurityRequirement().addList("key"));
    }

    /** What "Try it out" starts from. The records know nothing of OpenAPI, since clients use them too. */
    @Bean
    OpenApiCustomizer examples() {
        String question = "How long do refunds take?";
        return api -> Map.of(
                        "SearchRequest",
                        Map.of("query", question, "k", 10),
                        "AnswerRequest",
                        Map.of("question", question, "k", 5))
                .forEach((name, example) -> requireNonNull(
                                api.getComponents().getSchemas().get(name))
                        .setExample(example));
    }

    /** The schemas are derived with Jackson 2, which does not see the API's own naming. */
    @Bean
    ModelResolver snakeCaseSchemas() {
        return new ModelResolver(Json31.mapper().copy().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE))
                .openapi31(true);
    }
}
