package dev.lastro.server.api.http;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.GateVerdict;
import dev.lastro.client.model.Problem;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.shedding.TenantRefusals;
import dev.lastro.server.api.traces.Tracer;
import dev.lastro.server.api.write.RefusedWrites;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;

/** Turns whatever a route throws into a problem document, and gives each code its status. */
@RestControllerAdvice
public class ProblemHandler {
    private static final Pattern WRITE =
            Pattern.compile("(PUT|POST|DELETE) /v1/collections/[^/]+/(documents|files)(/.*)?", Pattern.DOTALL);

    private final RefusedWrites refusedWrites;
    private final Counter internalErrors;
    private final TenantRefusals byTenant;

    ProblemHandler(RefusedWrites refusedWrites, MeterRegistry meters, TenantRefusals byTenant) {
        this.refusedWrites = refusedWrites;
        this.internalErrors = meters.counter("lastro.internal.errors");
        this.byTenant = byTenant;
    }

    @ExceptionHandler(Exception.class)
    ResponseEntity<Problem> handle(Exception thrown, HttpServletRequest request) {
        HttpHeaders headers = new HttpHeaders();
        Problem problem;
        if (thrown instanceof ErrorResponse standard) {
            headers.addAll(standard.getHeaders());
            problem = standard(
                    HttpStatus.valueOf(standard.getStatusCode().value()),
                    String.valueOf(standard.getBody().getDetail()));
        } else {
            ApiException refusal = BindingErrors.explain(thrown).orElseGet(() -> ApiException.of(thrown));
            Optional.ofNullable(refusal.retryAfterSeconds())
                    .ifPresent(seconds -> headers.set(HttpHeaders.RETRY_AFTER, seconds.toString()));
            problem = problemOf(refusal);
            RoleInterceptor.callerOf(request).ifPresent(caller -> byTenant.count(caller, refusal.code()));
        }
        if (problem.status() == HttpStatus.UNAUTHORIZED.value()) {
            headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        count(problem, request);
        return ResponseEntity.status(problem.status())
                .headers(headers)
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(problem);
    }

    @ExceptionHandler(StreamedReply.CutShortException.class)
    void cutShort(StreamedReply.CutShortException thrown) {
        throw thrown;
    }

    /** The caller has hung up, so there is nobody to tell. */
    @ExceptionHandler(AsyncRequestNotUsableException.class)
    void callerLeft() {}

    public static HttpStatus statusOf(ApiException refusal) {
        return switch (refusal.code()) {
            case INVALID, TENANT_REQUIRED, UNKNOWN_MODEL -> HttpStatus.BAD_REQUEST;
            case UNAUTHORIZED -> HttpStatus.UNAUTHORIZED;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case NOT_FOUND, UNKNOWN_COLLECTION -> HttpStatus.NOT_FOUND;
            case REBUILD_REQUIRED,
                    REBUILD_IN_PROGRESS,
                    UNKNOWN_GENERATION,
                    GENERATION_ACTIVE,
                    GENERATION_BEHIND,
                    QUALITY_GATE,
                    TENANT_ERASING,
                    MODEL_UNBOUND -> HttpStatus.CONFLICT;
            case MODEL_UNAVAILABLE ->
                refusal.retryAfterSeconds() == null ? HttpStatus.CONFLICT : HttpStatus.SERVICE_UNAVAILABLE;
            case TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case RATE_LIMITED -> HttpStatus.TOO_MANY_REQUESTS;
            case INTERNAL_ERROR, UNKNOWN -> HttpStatus.INTERNAL_SERVER_ERROR;
            case QUEUE_FULL,
                    SPOOL_FULL,
                    UPLOAD_EXPIRED,
                    BROKER_UNAVAILABLE,
                    DATABASE_UNAVAILABLE,
                    OVERLOADED,
                    TIMEOUT,
                    CONTENTION -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    }

    static Problem problemOf(ApiException refusal) {
        return problem(statusOf(refusal), refusal.code().label(), refusal.detail(), refusal.gate());
    }

    /** What Spring or Tomcat refuses. Most of those statuses say all there is to say, and are their own codes. */
    static Problem standard(HttpStatus status, String detail) {
        return switch (status) {
            case NOT_FOUND ->
                problem(status, ErrorCode.NOT_FOUND.label(), "There is no such route; /docs lists them", null);
            case BAD_REQUEST -> problem(status, ErrorCode.INVALID.label(), detail, null);
            default -> problem(status, status.name().toLowerCase(Locale.ROOT), detail, null);
        };
    }

    private static Problem problem(HttpStatus status, String code, String detail, @Nullable GateVerdict gate) {
        return new Problem(
                "about:blank", status.getReasonPhrase(), status.value(), code, detail, Tracer.currentId(), gate);
    }

    private void count(Problem problem, HttpServletRequest request) {
        if (problem.status() == HttpStatus.INTERNAL_SERVER_ERROR.value()) {
            internalErrors.increment();
        }
        String route = request.getMethod() + " "
                + request.getRequestURI().substring(request.getContextPath().length());
        if (WRITE.matcher(route).matches()) {
            refusedWrites.count(problem.code());
        }
    }
}
