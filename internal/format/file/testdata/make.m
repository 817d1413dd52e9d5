% Writes the test files that come from Octave.
X = [1.5 0; 0 -2; 3 4];
y = [0; 1; 1];
save('-v7', 'rows.mat', 'X', 'y');
save('-text', 'octave-text.mat', 'X', 'y');
save('-hdf5', 'octave-hdf5.mat', 'y');

P = X';
T = y';
save('-v6', 'columns.mat', 'P', 'T');

meas = X;
species = {'no'; '甲乙丙'; 'no'};
rate = 0.5;
save('-v7', 'cells.mat', 'meas', 'species', 'rate');

data.fea = sparse(P);
data.gnd = sparse(logical([T; 1 - T]));
save('-v7', 'struct.mat', 'data');

A = [X y];
z = [1i 2 3];
save('-v7', 'alone.mat', 'A', 'z');
X = int8([1 0; 0 -2; 3 4]); names = {'no'; 'a b'; 'no'}; y = logical([0 1 1]); c = ['ab'; 'cd'; 'ab']; z = 1i; r = 0.1;
save('-text', 'octave-types.txt', 'X', 'names', 'y', 'c', 'z', 'r');
s.X = [9 9; 8 8; 7 7]; s.inner.y = [1; 1; 0]; s.c = {struct('X', 1), 'a'}; many(2).y = 5; k = 2; f = @(x) k*x;
X = [1.5 0; 0 -2; 3 4]; y = [0; 1; 1];
save('-text', 'octave-struct.txt', 's', 'many', 'f', 'X', 'y');
