/* Preloaded by the command-line tests. When libgit2 starts, it has mbedTLS parse all of the system's
 * certificates, which takes longer than most tests. refminer needs none, as it leaves the network to git. */

int mbedtls_x509_crt_parse_file(void *chain, const char *path);

int mbedtls_x509_crt_parse_file(void *chain, const char *path)
{
    (void)chain;
    (void)path;
    return 0;
}
