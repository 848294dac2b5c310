package dev.lastro.autoconfigure;

import dev.lastro.client.LastroClient;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/** Defines a client from {@code lastro.url} and {@code lastro.key}, unless the application has its own. */
@AutoConfiguration
@ConditionalOnProperty("lastro.url")
public final class LastroClientAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    LastroClient lastroClient(@Value("${lastro.url}") String url, @Value("${lastro.key}") String key) {
        return LastroClient.builder(url, key).build();
    }
}
