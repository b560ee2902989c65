// A project may leave either physics module out.
namespace Tidelock
{
    public sealed partial class LuaBehaviour
    {
#if TIDELOCK_PHYSICS
        private void OnCollisionEnter(UnityEngine.Collision hit) => Send(nameof(OnCollisionEnter), hit);

        private void OnCollisionExit(UnityEngine.Collision hit) => Send(nameof(OnCollisionExit), hit);

        private void OnTriggerEnter(UnityEngine.Collider other) => Send(nameof(OnTriggerEnter), other);

        private void OnTriggerExit(UnityEngine.Collider other) => Send(nameof(OnTriggerExit), other);
#endif
#if TIDELOCK_PHYSICS_2D
        private void OnCollisionEnter2D(UnityEngine.Collision2D hit) => Send(nameof(OnCollisionEnter2D), hit);

        private void OnCollisionExit2D(UnityEngine.Collision2D hit) => Send(nameof(OnCollisionExit2D), hit);

        private void OnTriggerEnter2D(UnityEngine.Collider2D other) => Send(nameof(OnTriggerEnter2D), other);

        private void OnTriggerExit2D(UnityEngine.Collider2D other) => Send(nameof(OnTriggerExit2D), other);
#endif
    }
}
