package dev.lastro.server.api.http;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.Role;
import dev.lastro.index.key.ApiKey;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.RateLimits;
import dev.lastro.server.api.error.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Holds the key that {@link ApiKeyFilter} found to the route's roles and its own rate limit, and hands the route its {@link Caller}. */
@Component
class RoleInterceptor implements HandlerInterceptor, HandlerMethodArgumentResolver, WebMvcConfigurer {

    private static final String CALLER = Caller.class.getName();

    private final RateLimits rateLimits;
    private final DatabaseHealth database;

    RoleInterceptor(RateLimits rateLimits, DatabaseHealth database) {
        this.rateLimits = rateLimits;
        this.database = database;
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod route) {
            Requires requires = route.getMethodAnnotation(Requires.class);
            ApiKey key = ApiKeyFilter.keyOf(request).orElse(null);
            if (requires != null) {
                admit(request, requireNonNull(key, "a route with roles is on an open path"), requires);
            } else if (key != null && !key.grant().allows(Role.ADMIN)) {
                throw ApiException.forbidden("This needs a key with the role admin");
            }
        }
        return true;
    }

    static Optional<Caller> callerOf(HttpServletRequest request) {
        return Optional.ofNullable((Caller) request.getAttribute(CALLER));
    }

    private void admit(HttpServletRequest request, ApiKey key, Requires route) {
        String tenant = request.getHeader("Lastro-Tenant");
        Caller caller = new Caller(
                key.id(),
                key.grant(),
                tenant == null ? null : PercentEncoding.decode("Lastro-Tenant", tenant),
                "low".equalsIgnoreCase(request.getHeader("Lastro-Priority")));
        request.setAttribute(CALLER, caller);
        caller.require(route.value());
        rateLimits.admit(key);
        if (!route.withoutDatabase() && !database.isUp()) {
            throw ApiException.databaseDown();
        }
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType().equals(Caller.class);
    }

    @Override
    public @Nullable Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return request.getAttribute(CALLER, RequestAttributes.SCOPE_REQUEST);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }
}
