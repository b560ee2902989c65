using System;
using System.Security.Cryptography;

namespace Tidelock
{
    /// <summary>
    /// Wraps a loader whose files were signed by xLua's tool: an RSA signature over SHA-1, then the source.
    /// It keeps such files working. SHA-1 is too weak for new ones. Any thread may use it.
    /// </summary>
    public class SignatureLoader
    {
        private readonly RSAParameters key;
        private readonly LuaEnv.CustomLoader loader;

        /// <summary>Makes a loader to pass to <see cref="LuaEnv.AddLoader"/>.</summary>
        /// <param name="publicKey">A CSP blob in Base64.</param>
        /// <param name="loader">Finds the signed files.</param>
        public SignatureLoader(string publicKey, LuaEnv.CustomLoader loader)
        {
            this.loader = loader ?? throw new ArgumentNullException(nameof(loader));
            using var rsa = new RSACryptoServiceProvider();
            rsa.ImportCspBlob(Convert.FromBase64String(publicKey));
            key = rsa.ExportParameters(includePrivateParameters: false);
        }

        /// <summary>The loader that checks each file and gives its source.</summary>
        public static implicit operator LuaEnv.CustomLoader(SignatureLoader signatureLoader) =>
            signatureLoader.Load;

        private byte[]? Load(ref string filepath)
        {
            if (loader(ref filepath) is not byte[] file) return null;
            int length = key.Modulus!.Length;
            if (file.Length < length)
                throw new InvalidProgramException($"'{filepath}' is too short to hold a signature");

            byte[] signature = file[..length], source = file[length..];
            using var rsa = RSA.Create(key);
            return rsa.VerifyData(source, signature, HashAlgorithmName.SHA1, RSASignaturePadding.Pkcs1)
                ? source
                : throw new InvalidProgramException($"'{filepath}' has an invalid signature");
        }
    }
}
