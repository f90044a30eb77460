#include <eigen3/Eigen/Dense>

int main() {
  Eigen::Matrix3d matrix;
  matrix << 2, 0, 1, 0, 3, 0, 1, 0, 2;
  const Eigen::Vector3d wanted(1, 2, 3);
  const Eigen::VectorXd found = Eigen::MatrixXd(matrix).partialPivLu().solve(matrix * wanted);
  return (found - wanted).norm() > 1e-9;
}
